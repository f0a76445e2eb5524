# Checks the shaders against their goldens. Skink is the submodule .skink.
name: Skink
on: pull_request
jobs:
  gate:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with: {submodules: true, lfs: true}
      - run: .skink/ci/setup gate
      - run: .skink/build/skink check "./$FOLDER/fixtures" --out out
        env: {FOLDER: "."}
      - if: always()
        run: .skink/scripts/report.py out && cat out/summary.md >> "$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: actions/upload-artifact@v4
        with: {name: report, path: out}
