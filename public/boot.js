// Starts the download, says in words why the page did not start, and sets up offline use once it has.
/* exported startPage */

/** What the page has fetched by itself, for the service worker, which need not then fetch it again. */
const downloaded = new Map();

async function download(address) {
  const response = await fetch(address);
  // A sandbox has the origin "null", and may not even ask about service workers.
  const isFirstVisit = self.origin !== "null" && navigator.serviceWorker?.controller === null;
  if (response.ok && isFirstVisit && !address.startsWith("data:")) downloaded.set(address, response.clone());
  return response;
}

/** The service worker deletes this cache, by this name, when it has installed. */
async function handOverDownloads() {
  if (downloaded.size === 0 || (await navigator.serviceWorker.getRegistration())) return;
  const cache = await caches.open(`store-manager downloads ${new URL(".", location)}`);
  await Promise.all([...downloaded].map(([address, response]) => cache.put(address, response)));
}

/** The page's last script calls this with wasm-bindgen's function that starts a module. */
const startPage = (() => {
  const isSingleFile = document.documentElement.hasAttribute("data-single-file");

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
  const explainSoon = (cause) =>
    document.readyState === "loading" ? addEventListener("DOMContentLoaded", () => explain(cause)) : explain(cause);
  // A script that fails to load tells only listeners in the capture phase.
  addEventListener("error", (event) => explainSoon(event.message || "A file did not load."), true);
  addEventListener("unhandledrejection", (event) => explainSoon(event.reason?.message ?? event.reason));

  addEventListener("store-manager-started", async () => {
    try {
      if (isSingleFile || document.documentElement.hasAttribute("data-embed")) return;
      // If this fails, the service worker just fetches the files itself.
      await handOverDownloads().catch(() => {});
      await navigator.serviceWorker.register("service-worker.js");
    } catch {
      // Plain http and some private windows have no service workers. The game needs none.
    } finally {
      downloaded.clear();
    }
  });

  // Not <link rel="preload">, after which WebKit would download the module a second time.
  const main = download(document.querySelector('meta[name="app.wasm"]').content);
  const report = (error) => explainSoon(error.message);
  main.catch(report);
  return (init) => init({ module_or_path: main }).catch(report);
})();
