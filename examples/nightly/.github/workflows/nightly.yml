# Set the repository variable ANIMC_DEB_URL to an animc package that was made for the runner's distribution.
name: Nightly pack

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  actions: read
  contents: read
  security-events: write

jobs:
  pack:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true

      - name: Install animc
        env:
          ANIMC_DEB_URL: ${{ vars.ANIMC_DEB_URL }}
        run: |
          curl --fail --location --output "$RUNNER_TEMP/animc.deb" "$ANIMC_DEB_URL"
          sudo apt-get update
          sudo apt-get install --yes "$RUNNER_TEMP/animc.deb"

      # The first run has none, and artifacts expire.
      - name: Fetch the last good pack
        continue-on-error: true
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          last=$(gh run list --workflow nightly.yml --branch "$GITHUB_REF_NAME" --status success --limit 1 \
            --json databaseId --jq '.[].databaseId')
          [ -z "$last" ] || gh run download "$last" --name nightly --dir "$RUNNER_TEMP/last"

      - name: Build, verify, rebuild and compare
        run: python3 nightly.py animc.yaml --output nightly --previous "$RUNNER_TEMP/last/game.animpack"

      - name: Show what changed
        if: ${{ hashFiles('nightly/changes.md') != '' }}
        run: head --bytes 1000000 nightly/changes.md >> "$GITHUB_STEP_SUMMARY"

      - name: Keep the pack, the findings and the record
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: nightly
          path: nightly

      - name: Show the findings in code scanning
        if: ${{ !cancelled() && hashFiles('nightly/findings.sarif') != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: nightly/findings.sarif
          category: animc
