repos:
  - repo: ../animc # the URL or path of a clone of animc
    rev: main # `pre-commit autoupdate --freeze` pins this
    hooks:
      - id: animc-fix
      - id: animc-check
