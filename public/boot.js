// Starts the page, says in words why it did not start, and sets up offline use once it has.
(() => {
  const addressOf = (file) => document.querySelector(`meta[name="${file}"]`).content;
  const isSingleFile = document.documentElement.hasAttribute("data-single-file");
  const parsed = new Promise((done) => addEventListener("DOMContentLoaded", done));

  const explain = (cause) => {
    const boot = document.getElementById("boot");
    if (!boot || boot.hidden || boot.getAttribute("role") === "alert") return;
    // From a folder, or in a sandbox on a host without CORS, only the single-file page can load.
    if (!isSingleFile && (self.origin === "null" || location.protocol === "file:")) {
      return location.replace(`store-manager.html${location.hash}`);
    }
    const advice =
      typeof WebAssembly === "undefined"
        ? "This browser has WebAssembly switched off or is too old."
        : `Check the connection and reload. (${cause})`;
    boot.setAttribute("role", "alert");
    boot.textContent = `Store Manager could not start. ${advice}`;
  };
  const explainSoon = (cause) => parsed.then(() => explain(cause));
  // A script that fails to load tells only listeners in the capture phase.
  addEventListener("error", (event) => explainSoon(event.message || "A file did not load."), true);
  addEventListener("unhandledrejection", (event) => explainSoon(event.reason?.message ?? event.reason));

  // Not <link rel="preload">, after which WebKit would download the module a second time.
  Promise.all([import(addressOf("app.js")), fetch(addressOf("app.wasm")), parsed])
    .then(([glue, module]) => glue.default({ module_or_path: module }))
    .catch((error) => explainSoon(error.message));

  addEventListener("store-manager-started", async () => {
    if (isSingleFile || document.documentElement.hasAttribute("data-embed")) return;
    try {
      await navigator.serviceWorker.register("service-worker.js");
    } catch {
      // Plain http and some private windows have no service workers. The game needs none.
    }
  });
})();
