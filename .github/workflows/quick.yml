# The quick tests on each platform: with constraints.txt at each push, and weekly with the newest
# of everything, so that a library's new release is met here before a user meets it.
name: Quick tests

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  quick:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.x"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - if: github.event_name != 'schedule'
        run: python -m pip install --constraint constraints.txt -e ".[test]"
      - if: github.event_name == 'schedule'
        run: python -m pip install -e ".[test]"
      - run: python -m pytest -n auto --dist worksteal -m "not slow"
