// Serves the built site under a sub-path, as a project page on a static host would be.
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync } from "node:zlib";
import sirv from "sirv";

const SUB_PATH = "/courses/retail/";
export const dist = process.env.SITE ?? fileURLToPath(new URL("../../dist", import.meta.url));

/** Listens on a free port of the loopback address, and gives its origin and a way to stop it. */
export async function listen(handler) {
  const server = createServer(handler);
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { origin: `http://127.0.0.1:${server.address().port}`, close };
}

/** A new folder, which is removed when the process ends. */
export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), "store-manager-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  return folder;
}

/** A copy of the site with a compressed twin of each file that the page loads. */
function withBrotli(folder) {
  const copy = tempFolder();
  cpSync(folder, copy, { recursive: true });
  for (const name of readdirSync(copy).filter((name) => /^index|-\d+\./.test(name))) {
    writeFileSync(join(copy, `${name}.br`), brotliCompressSync(readFileSync(join(copy, name))));
  }
  return copy;
}

export async function serveSite({ folder = dist, hasCors = false, compresses = false } = {}) {
  const files = sirv(compresses ? withBrotli(folder) : folder, { dev: true, brotli: compresses });
  const requests = [];
  let blockStatus;
  const { origin, close } = await listen((request, response) => {
    if (blockStatus) return response.writeHead(blockStatus).end("This site is blocked.");
    if (hasCors) response.setHeader("Access-Control-Allow-Origin", "*");
    if (!request.url.startsWith(SUB_PATH)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length - 1);
    requests.push(request.url.slice(1));
    files(request, response);
  });
  return { url: origin + SUB_PATH, requests, close, blockWith: (status) => (blockStatus = status) };
}
