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

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: test
    # An old C library, so that the program runs on more systems.
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - run: scripts/release
      - run: gh release create "$GITHUB_REF_NAME" --generate-notes target/publish/*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
