name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: bash .ci/run

  # These runners have no virtual screen, so the window tests skip there.
  others:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: python -m pip install -e ".[test]"
      - run: python -m pytest

  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: python -m pip install -e ".[dev]"
      - name: The tag is the version
        if: startsWith(github.ref, 'refs/tags/v')
        run: test "$(blockwell --version)" = "blockwell ${GITHUB_REF_NAME#v}"
      - run: python -m build
      - run: python setup.py bdist_apps
      - uses: actions/upload-artifact@v7
        with:
          name: dist
          path: dist/
          if-no-files-found: error
          retention-days: 7

  # Each file is started on its own system. Apple silicon has no archive, so there it is the wheel.
  # Only the Linux runner is sure to have OpenGL 2.1.
  start:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, file: manylinux2014_x86_64.tar.gz, opengl: needed }
          - { os: windows-latest, file: win_amd64.zip, opengl: optional }
          - { os: macos-15-intel, file: macosx_10_10_x86_64.zip, opengl: optional }
          - { os: macos-latest, file: .whl, opengl: optional }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: actions/download-artifact@v8
        with:
          name: dist
          path: dist
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libgl1 libegl1 libegl-mesa0 libgl1-mesa-dri
      - shell: bash
        run: python release/try_out.py --opengl ${{ matrix.opengl }} dist/*${{ matrix.file }}

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [linux, others, start]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: dist
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
