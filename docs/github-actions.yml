# Copy to .github/workflows/rows.yml. It builds the tests once, then runs a quarter of them on each of four machines.
name: rows
on: [push, pull_request]
permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: taiki-e/install-action@nextest
      # Only with the feature `gmp`, which is a default.
      - run: sudo apt-get update && sudo apt-get install -y m4
      # In a crate that uses lastbit: install the command, and run `lastbit fetch` in both jobs; or leave this out.
      - run: cargo run -- fetch
      - run: cargo nextest archive --archive-file tests.tar.zst
      - uses: actions/upload-artifact@v4
        with:
          name: tests
          path: tests.tar.zst
          retention-days: 1
      # In a crate that uses lastbit, `--test rows` is the target that calls `suite!`.
      - run: cargo test --test rows -- --markdown >> "$GITHUB_STEP_SUMMARY"

  run:
    needs: build
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        part: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: taiki-e/install-action@nextest
      - uses: actions/download-artifact@v4
        with:
          name: tests
      - run: cargo nextest run --archive-file tests.tar.zst --workspace-remap . --partition hash:${{ matrix.part }}/4
