// Serves the built site under a sub-path, as a project page on a static host would be.
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

const SUB_PATH = "/courses/retail/";
const dist = fileURLToPath(new URL("../../dist", import.meta.url));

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

export async function serveSite({ folder = dist, hasCors = false } = {}) {
  const files = sirv(folder, { dev: true });
  const { origin, close } = await listen((request, response) => {
    if (hasCors) response.setHeader("Access-Control-Allow-Origin", "*");
    if (!request.url.startsWith(SUB_PATH)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length - 1);
    files(request, response);
  });
  return { url: origin + SUB_PATH, close };
}
