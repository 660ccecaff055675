// Keeps the page working offline. scripts/finish-site fills in the release and its files.
const RELEASE = "@RELEASE@";
const FILES = "@FILES@".split(" ");

const PREFIX = `store-manager ${self.registration.scope} `;
// A game that is open keeps to the release that it began with, whose files must outlast an update.
const RELEASES_KEPT = 3;
const PATIENCE_MS = 4000;

self.addEventListener("install", (event) => {
  // A hashed file that the page has just fetched is not downloaded again.
  const programs = FILES.map((file) => new Request(file, { cache: "force-cache" }));
  const requests = [new Request("index.html", { cache: "no-cache" }), ...programs];
  event.waitUntil(caches.open(PREFIX + RELEASE).then((cache) => cache.addAll(requests)).then(() => self.skipWaiting()));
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
