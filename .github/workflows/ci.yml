name: Test and publish

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 20
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      # The lints are those of this version; a newer clippy could fail a fork that changed nothing.
      - run: rustup toolchain install 1.95 --profile default && rustup default 1.95
      - uses: actions/cache@v5
        with:
          path: |
            .tools/.crates.toml
            .tools/bin
          key: tools-${{ github.event_name == 'workflow_dispatch' }}-${{ hashFiles('Cargo.lock', 'scripts/tools.sh') }}
      # Someone who only wants a copy of the page is not held up by a newer browser's quirks.
      - run: scripts/${{ github.event_name == 'workflow_dispatch' && 'build' || 'test' }}
      - run: scripts/address-previews dist https://${{ github.repository_owner }}.github.io/${{ github.event.repository.name }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  pages:
    if: github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      id-token: write
      pages: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5

  wheels:
    strategy:
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: "1.95"
          manylinux: auto
          args: --release --locked --manifest-path bindings/python/Cargo.toml --out wheels
      - name: Try the wheel
        shell: bash
        run: |
          python -m pip install wheels/*.whl
          python -c "import gymnasium, store_manager; gymnasium.make('store_manager/store-easy-v1').reset()"
      - uses: actions/upload-artifact@v7
        with:
          name: release-wheel-${{ matrix.os }}
          path: wheels

  archives:
    if: startsWith(github.ref, 'refs/tags/v')
    runs-on: ubuntu-24.04
    # The pinned Rust, with an older C library than the runner's, so that the program runs on more systems.
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v7
      # For Binaryen.
      - uses: actions/setup-node@v7
        with:
          node-version: 20
      - run: scripts/release
      - uses: actions/upload-artifact@v7
        with:
          name: release-archives
          path: target/publish/*.tar.gz

  release:
    needs: [test, wheels, archives]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: release-*
          merge-multiple: true
          path: files
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes files/*
        env:
          GH_TOKEN: ${{ github.token }}
