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
# shellcheck disable=SC2034 # The scripts that source this use them.
WASM_BUILDS=${CARGO_TARGET_DIR:-target}/$WASM_TARGET PROGRAM=${CARGO_TARGET_DIR:-target}/release/store-manager
# Where the makers of Trunk and wasm-bindgen publish them. An empty value turns these downloads off.
TOOL_DOWNLOADS=${TOOL_DOWNLOADS-https://github.com}

TOOLS="$PWD/.tools"
export PATH="$TOOLS/bin:$PATH:$HOME/.cargo/bin"
# Trunk takes NO_COLOR for one of its own switches, and refuses the usual value of 1.
if [[ -n "${NO_COLOR:-}" ]]; then export NO_COLOR=true; fi

say() { echo "==> $*" >&2; }
stop() { echo "error: $*" >&2; exit 1; }
have() { command -v "$1" >/dev/null; }
have_version() { have "$1" && "$1" --version 2>/dev/null | grep -Fw "$2" >/dev/null; }

# Starts a second job, whose output goes to a log. `await` waits for it, and shows the log if it failed.
alongside() {
  mkdir -p target
  set -m
  "$@" >target/alongside.log 2>&1 </dev/null &
  job=$!
  set +m
  trap 'kill -- "-$job" 2>/dev/null || true' EXIT
}

await() {
  wait "$job" || { cat target/alongside.log >&2; stop "$1"; }
  trap - EXIT
}

# Replaces each match of a pattern in a generated file. No match is an error, since it means that
# the tool which wrote the file has changed.
rewrite() {
  local file=$1 pattern=$2 replacement=$3
  grep -Eq -- "$pattern" "$file" || stop "$file has no line that matches $pattern"
  sed -E "s|$pattern|$replacement|g" "$file" >"$file.new"
  mv "$file.new" "$file"
}

# Downloads a program from a release on GitHub. In `archive`, HOST stands for this kind of machine.
# It fails quietly where there is none that runs, so that the caller can try another source.
from_makers() {
  local program=$1 version=$2 archive=$3 host folder=$TOOLS/downloads/$1
  [[ -n $TOOL_DOWNLOADS ]] && have curl || return 1
  host=$(rustc --print host-tuple)
  rm -rf "$folder"
  mkdir -p "$folder" "$TOOLS/bin"
  # A musl build runs with any version of Linux's C library.
  curl --fail --silent --location --connect-timeout 5 "$TOOL_DOWNLOADS/${archive//HOST/${host/linux-gnu/linux-musl}}" |
    tar -xzf - -C "$folder" 2>/dev/null || return 1
  find "$folder" -type f -name "$program" -exec mv {} "$TOOLS/bin" \;
  rm -rf "$folder"
  hash -r
  have_version "$program" "$version" && say "Downloaded $program $version"
}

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
  have_version wasm-bindgen "$version" && return
  from_makers wasm-bindgen "$version" \
    "wasm-bindgen/wasm-bindgen/releases/download/$version/wasm-bindgen-$version-HOST.tar.gz" && return
  say "Building wasm-bindgen $version"
  CARGO_INCREMENTAL=0 nice -n 19 cargo install --path tools/wasm-bindgen --locked --debug --force --quiet \
    --root "$TOOLS" --target-dir target/tools
  ln -sf small-wasm-bindgen "$TOOLS/bin/wasm-bindgen"
}

need_wasm_split() {
  grep -qsF "wasm_split_cli_support $WASM_SPLIT_VERSION " "$TOOLS/.crates.toml" && have wasm-split-cli && return
  from_crates wasm_split_cli_support "$WASM_SPLIT_VERSION" wasm-split-cli --features build-binary
}

need_trunk() {
  have_version trunk "$TRUNK_VERSION" || from_conda trunk "$TRUNK_VERSION" trunk ||
    from_makers trunk "$TRUNK_VERSION" "trunk-rs/trunk/releases/download/v$TRUNK_VERSION/trunk-HOST.tar.gz" ||
    from_crates trunk "$TRUNK_VERSION" trunk
}

need_binaryen() {
  have_version wasm-opt "$BINARYEN_CONDA_VERSION" && have wasm-merge && return
  local folder=../conda/binaryen/bin
  if ! from_conda binaryen "$BINARYEN_CONDA_VERSION" wasm-opt; then
    need_node
    say "Installing binaryen $BINARYEN_NPM_VERSION from npm"
    npm install --silent --no-save --prefix "$TOOLS/npm" "binaryen@$BINARYEN_NPM_VERSION"
    folder=../npm/node_modules/.bin
  fi
  mkdir -p "$TOOLS/bin"
  ln -sf "$folder/wasm-opt" "$folder/wasm-merge" "$TOOLS/bin"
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

# WebKitGTK is Safari's engine on Linux. On another system its tests are skipped.
need_webkit() {
  [[ $(uname) == Linux ]] || return 0
  { have WebKitWebDriver && have xvfb-run; } || from_debian webkit2gtk-driver xvfb xauth ||
    stop "install WebKitGTK's WebKitWebDriver and Xvfb, then run this again"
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
  # Trunk is kept offline, so that it uses these tools. It passes that on to cargo.
  cargo fetch --locked --quiet
}

need_release_tools() {
  need_wasm_bindgen
  need_binaryen
  need_wasm_split
}

TRUNK_OPTIONS=(--locked --offline --skip-version-check)

# The site in dist/, fully optimised and split into parts.
build_page() {
  need_page_tools
  need_release_tools
  say "Building the page"
  trunk build "${TRUNK_OPTIONS[@]}" --release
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
