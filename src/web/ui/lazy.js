// Fetches and links the parts that lazy.rs asks for. scripts/split-app puts this in front of
// wasm-bindgen's own script, whose variable `wasm` holds the main module's exports.
// public/boot.js has `download`.
/* global wasm, download */
/* exported partLoaders */
const linked = new Map();

function link({ content: address }) {
  const fetchAndLink = async () => {
    const response = await download(address);
    await WebAssembly.instantiate(await response.arrayBuffer(), { __wasm_split: wasm });
  };
  if (!linked.has(address)) {
    linked.set(address, fetchAndLink());
    linked.get(address).catch(() => linked.delete(address));
  }
  return linked.get(address);
}

/** Each is called with a Rust callback's place in the function table, and its argument. */
const loaderOf = (part) => async (callback, argument) => {
  const files = document.querySelectorAll(`meta[data-parts~="${part}"]`);
  const isLinked = await Promise.all([...files].map(link)).then(() => true, () => false);
  wasm.__indirect_function_table.get(callback)(argument, isLinked);
};

const partLoaders = new Proxy({}, { get: (_, name) => loaderOf(name.replace("__wasm_split_load_", "")) });
