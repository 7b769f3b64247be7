# Both hooks run on every commit and take no file names: pre-commit does not list deleted files, and a change to one
# source can break another.
- id: animc-check
  name: animc check
  description: Find mistakes in animation sources. Needs animc on the PATH.
  entry: pipeline/plugins/pre-commit/animc-hook
  args: [--deny-warnings]
  language: script
  always_run: true
  pass_filenames: false
  verbose: true

- id: animc-fix
  name: animc fix
  description: Apply the fixes that leave the pack as it is. Needs animc on the PATH.
  entry: pipeline/plugins/pre-commit/animc-hook --fix
  language: script
  always_run: true
  pass_filenames: false
