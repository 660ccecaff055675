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
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      # The lints are those of this version; a newer clippy could fail a fork that changed nothing.
      - run: rustup toolchain install 1.95 --profile default && rustup default 1.95
      - uses: actions/cache@v4
        with:
          path: |
            .tools/.crates.toml
            .tools/bin
          key: tools-${{ hashFiles('Cargo.lock', 'scripts/tools.sh') }}
      # Someone who only wants a copy of the page is not held up by a newer browser's quirks.
      - run: scripts/${{ github.event_name == 'workflow_dispatch' && 'build' || 'test' }}
      - run: scripts/address-previews dist https://${{ github.repository_owner }}.github.io/${{ github.event.repository.name }}
      - uses: actions/upload-pages-artifact@v4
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
        uses: actions/deploy-pages@v4

  wheels:
    strategy:
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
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
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: wheels

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [test, wheels]
    # An old C library, so that the program runs on more systems.
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - run: scripts/release
      - uses: actions/download-artifact@v5
        with:
          pattern: wheel-*
          merge-multiple: true
          path: wheels
      - run: gh release create "$GITHUB_REF_NAME" --generate-notes target/publish/*.tar.gz wheels/*.whl
        env:
          GH_TOKEN: ${{ github.token }}
