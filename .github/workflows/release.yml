name: Binaries and wheels

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: ubuntu-22.04-arm, name: linux-aarch64 }
          - { os: macos-15, name: macos-aarch64 }
          - { os: macos-15-intel, name: macos-x86_64 }
          - { os: windows-2025, name: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Build the command
        run: cargo build --release --locked -p levelpath-cli
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist --target-dir target/wheel
          manylinux: auto
      - name: Try both
        run: |
          test "$(echo '[[2,4,9],[1,2,2],[9,2,4]]' | target/release/levelpath range)" = 2
          pip install dist/*.whl
          python -c 'import levelpath; assert levelpath.min_range_path([[2, 0, 3], [5, 2, 5]]).value == 3'
      - uses: actions/upload-artifact@v4
        with:
          name: levelpath-${{ matrix.name }}
          path: |
            target/release/levelpath
            target/release/levelpath.exe
            dist/*.whl
            LICENSE-*

  sdist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: levelpath-sdist
          path: dist/*.tar.gz
