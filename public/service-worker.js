// Keeps the page working offline. scripts/finish-site fills in the release and its files.
const RELEASE = "@RELEASE@";
const FILES = "@FILES@".split(" ");

const PREFIX = `store-manager ${self.registration.scope} `;
// A game that is open keeps to the release that it began with, whose files must outlast an update.
const RELEASES_KEPT = 3;
const PATIENCE_MS = 4000;

self.addEventListener("install", (event) => {
  const install = async () => {
    const cache = await caches.open(PREFIX + RELEASE);
    const keep = async (file) => {
      const downloaded = await caches.match(file, { ignoreVary: true });
      return downloaded ? cache.put(file, downloaded) : cache.add(file);
    };
    await Promise.all([cache.add(new Request("index.html", { cache: "no-cache" })), ...FILES.map(keep)]);
    await caches.delete(`store-manager downloads ${self.registration.scope}`);
    await self.skipWaiting();
  };
  // Half a release must not count as one of those that are kept.
  event.waitUntil(install().catch((error) => caches.delete(PREFIX + RELEASE).then(() => Promise.reject(error))));
});

self.addEventListener("activate", (event) => {
  const prune = async () => {
    const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + RELEASE);
    await Promise.all(older.slice(0, 1 - RELEASES_KEPT).map((name) => caches.delete(name)));
    await self.clients.claim();
  };
  event.waitUntil(prune());
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const file = request.url.split(/[?#]/)[0].replace(self.registration.scope, "");
  if (request.mode === "navigate" && ["", "index.html"].includes(file)) {
    event.respondWith(newestPage(request));
  } else if (/^\w+-\d+\.(js|wasm)$/.test(file)) {
    // These have their content's hash in their names, so any kept copy is right.
    event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  }
});

/** The server's page if it answers in time, so that the first visit after a release gets it. */
async function newestPage(request) {
  const kept = await caches.match("index.html", { cacheName: PREFIX + RELEASE, ignoreVary: true });
  const fresh = fetch(request, { cache: "no-cache" });
  if (!kept) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh.catch(() => {}), late]);
  // Any error page, such as that of a proxy which blocks the site, gives way to the kept game.
  if (response && response.status < 400) return response;
  // A host that redirects the page gives a response that a navigation may not be answered with.
  return new Response(kept.body, kept);
}
