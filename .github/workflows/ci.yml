name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, python: "3.11", targets: "demo test lint check-install" }
          - { os: ubuntu-latest, python: "3.x", targets: "demo test" }
          - { os: ubuntu-latest, python: "3.11", targets: "test check-install FROM=oldest" }
          - { os: macos-latest, python: "3.x", targets: "demo test ARGS='tests/solver tests/vision tests/test_samples.py'" }
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - run: make ${{ matrix.targets }}

  windows: # which has no make, so it installs as the README says
    runs-on: windows-latest
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.x"
          cache: pip
      - run: choco install tesseract --no-progress && echo 'C:\Program Files\Tesseract-OCR' >> "$GITHUB_PATH"
      - run: pip install --prefer-binary ".[dev]"
      - run: kuromasu solve samples/photo.jpg -o out/
      - run: python -m pytest -q tests/solver tests/vision/detect tests/test_samples.py tests/kuromasu/web/test_listener.py tests/kuromasu/output/test_bounds.py
