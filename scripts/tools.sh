# Sourced by the other scripts. Each need_* finds a tool at its pinned version, or installs it
# under .tools/, or stops and names the one thing to install by hand.
# shellcheck shell=bash

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

TRUNK_VERSION=0.21.14
BINARYEN_CONDA_VERSION=121
BINARYEN_NPM_VERSION=121.0.0
WASM_SPLIT_VERSION=0.2.4
LEPTOSFMT_VERSION=0.1.33
SHELLCHECK_VERSION=0.11.0
ACTIONLINT_VERSION=1.7.12
WASM_TARGET=wasm32-unknown-unknown

TOOLS="$PWD/.tools"
export PATH="$TOOLS/bin:$PATH:$HOME/.cargo/bin"
# Trunk takes NO_COLOR for one of its own switches, and refuses the usual value of 1.
if [[ -n "${NO_COLOR:-}" ]]; then export NO_COLOR=true; fi

say() { echo "==> $*" >&2; }
stop() { echo "error: $*" >&2; exit 1; }
have() { command -v "$1" >/dev/null; }
have_version() { have "$1" && "$1" --version 2>/dev/null | grep -Fw "$2" >/dev/null; }

# Fails where there is no micromamba, so that the caller can try another source.
from_conda() {
  local package=$1 version=$2 program=$3
  have micromamba || return 1
  say "Installing $package $version from conda-forge"
  micromamba create --yes --quiet --prefix "$TOOLS/conda/$package" \
    --override-channels --channel conda-forge "$package=$version" >&2 || return 1
  mkdir -p "$TOOLS/bin"
  ln -sf "../conda/$package/bin/$program" "$TOOLS/bin/$program"
}

# A debug build takes half the time, and these tools are quick either way. They have many crates
# in common, so they are built in one folder.
from_crates() {
  local crate=$1 version=$2 program=$3
  say "Building $crate $version, which takes a few minutes the first time"
  local install=(cargo install "$crate" --version "$version" --bin "$program" --debug --force --quiet
    --root "$TOOLS" --target-dir target/tools "${@:4}")
  CARGO_PROFILE_DEV_DEBUG=false "${install[@]}" --locked 2>/dev/null ||
    CARGO_PROFILE_DEV_DEBUG=false "${install[@]}"
}

from_debian() {
  have apt-get || return 1
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  if ((EUID != 0)); then
    sudo -n true 2>/dev/null || return 1
    as_root=(sudo -n "${as_root[@]}")
  fi
  say "Installing $* with apt-get"
  "${as_root[@]}" apt-get update -qq >&2 || true
  "${as_root[@]}" apt-get install -qq --yes --no-install-recommends "$@" >/dev/null
}

need_rust() {
  have cargo || stop "install Rust from https://rustup.rs, then run this again"
}

need_node() {
  have npm || stop "install Node.js 20 or later from https://nodejs.org, then run this again"
}

need_wasm_target() {
  [[ -d "$(rustc --print target-libdir --target "$WASM_TARGET")" ]] && return
  have rustup || stop "install Rust's standard library for $WASM_TARGET, then run this again"
  rustup target add "$WASM_TARGET"
}

need_wasm_bindgen() {
  local version
  version=$(awk -F'"' '$2 == "wasm-bindgen" && /^name/ { getline; print $2 }' Cargo.lock)
  # Its default feature is TLS for a test runner that is not used here, and takes longer than all the rest.
  have_version wasm-bindgen "$version" || from_crates wasm-bindgen-cli "$version" wasm-bindgen --no-default-features
}

need_wasm_split() {
  grep -qsF "wasm_split_cli_support $WASM_SPLIT_VERSION " "$TOOLS/.crates.toml" && have wasm-split-cli && return
  from_crates wasm_split_cli_support "$WASM_SPLIT_VERSION" wasm-split-cli --features build-binary
}

need_trunk() {
  have_version trunk "$TRUNK_VERSION" || from_conda trunk "$TRUNK_VERSION" trunk ||
    from_crates trunk "$TRUNK_VERSION" trunk
}

need_wasm_opt() {
  have_version wasm-opt "$BINARYEN_CONDA_VERSION" && return
  from_conda binaryen "$BINARYEN_CONDA_VERSION" wasm-opt && return
  need_node
  say "Installing binaryen $BINARYEN_NPM_VERSION from npm"
  npm install --silent --no-save --prefix "$TOOLS/npm" "binaryen@$BINARYEN_NPM_VERSION"
  mkdir -p "$TOOLS/bin"
  ln -sf ../npm/node_modules/.bin/wasm-opt "$TOOLS/bin/wasm-opt"
}

need_rust_linters() {
  cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
  cargo clippy --version >/dev/null 2>&1 || rustup component add clippy
  have_version leptosfmt "$LEPTOSFMT_VERSION" || from_crates leptosfmt "$LEPTOSFMT_VERSION" leptosfmt
}

need_linters() {
  need_rust_linters
  have shellcheck || from_conda shellcheck "$SHELLCHECK_VERSION" shellcheck ||
    from_debian shellcheck || stop "install ShellCheck, then run this again"
  have actionlint || from_conda actionlint "$ACTIONLINT_VERSION" actionlint || true
}

need_browser_driver() {
  need_node
  [[ tests/browser/node_modules/.package-lock.json -nt tests/browser/package-lock.json ]] ||
    npm ci --prefix tests/browser --no-audit --no-fund --loglevel error
}

# Sets PYTHON to an interpreter that has the packages of the given folder's requirements.txt.
need_python() {
  local wanted=$1/requirements.txt home=$TOOLS/python/${1//\//-}
  export PYTHON="$home/bin/python"
  cmp -s "$wanted" "$home/installed.txt" && return
  python3 -m venv "$home" || stop "install Python 3.11 or later, then run this again"
  say "Installing the packages of $wanted"
  "$PYTHON" -m pip install --quiet --disable-pip-version-check --no-compile --requirement "$wanted"
  cp "$wanted" "$home/installed.txt"
}

# The headless shell comes first, since the tests take a third less time in it.
find_browser() {
  command -v chromium-headless-shell || command -v chromium || command -v google-chrome || command -v chromium-browser ||
    command -v "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
}

# Sets CHROMIUM to the browser that the tests drive, unless the user has.
need_browser() {
  need_browser_driver
  [[ -n "${CHROMIUM:-}" ]] || find_browser >/dev/null || from_debian chromium-headless-shell fonts-dejavu-core ||
    stop "install Chromium or Chrome, or set CHROMIUM to its path, then run this again"
  export CHROMIUM="${CHROMIUM:-$(find_browser)}"
}

# Sets FIREFOX likewise.
need_firefox() {
  find_firefox() { command -v firefox-esr || command -v firefox || command -v /Applications/Firefox.app/Contents/MacOS/firefox; }
  [[ -n "${FIREFOX:-}" ]] || find_firefox >/dev/null || from_debian firefox-esr ||
    stop "install Firefox, or set FIREFOX to its path, then run this again"
  export FIREFOX="${FIREFOX:-$(find_firefox)}"
}

# cargo fmt cannot find these by itself: a macro declares the simulators, and fuzz is a package apart.
UNLISTED_RUST=(src/sim/*/mod.rs fuzz/corpus.rs fuzz/fuzz_targets/*.rs)

format_rust() {
  leptosfmt --quiet src/web
  cargo fmt --all -- "${UNLISTED_RUST[@]}"
}

check_rust_format() {
  leptosfmt --quiet --check src/web || stop "a view is not formatted; scripts/check formats it"
  cargo fmt --all --check -- "${UNLISTED_RUST[@]}"
}

# No code depends on the target, so this covers the page and its worker too.
lint_rust() {
  cargo clippy --locked --workspace --all-features --all-targets --quiet -- --deny warnings
}

need_page_tools() {
  need_rust
  need_wasm_target
  need_trunk
  need_wasm_opt
  need_wasm_bindgen
  need_wasm_split
  # Trunk is kept offline, and passes that on to cargo.
  cargo fetch --locked --quiet
}

build_page() {
  need_page_tools
  say "Building the page"
  trunk build --release --locked --skip-version-check
}

build_program() {
  need_rust
  say "Building the command line"
  cargo build --release --locked
}

# Builds the Python package's wheel, and installs it for $PYTHON. Arguments go to maturin.
install_bindings() {
  need_rust
  say "Building the Python package"
  rm -rf target/wheels
  "$PYTHON" -m maturin build --quiet --locked --manifest-path bindings/python/Cargo.toml --out target/wheels "$@"
  "$PYTHON" -m pip install --quiet --disable-pip-version-check --no-deps --force-reinstall target/wheels/*.whl
}
