// A model's endpoint on an origin of its own, with real preflights.
import { json } from "node:stream/consumers";
import { test as base } from "./fixtures.js";
import { listen } from "./server.js";

export const KEY = "sk-test-0123456789";

export const says = (content, more = {}) => ({
  body: { choices: [{ message: { content, ...more } }], usage: { prompt_tokens: 100, completion_tokens: 7 } },
});
export const WAITS = says('{"action_type": "wait"}');

export const test = base.extend({
  /** `script` holds the next answers, or promises of them; when it is empty, the model waits. */
  endpoint: async ({ allowed }, use) => {
    const endpoint = { script: [], calls: [], allowsOrigin: true, isDead: false };
    const server = await listen(async (request, response) => {
      if (endpoint.isDead) return request.socket.destroy();
      const cors = { "Access-Control-Allow-Origin": "*", "Access-Control-Allow-Headers": "authorization, content-type", "Access-Control-Max-Age": "0" };
      if (request.method === "OPTIONS") return response.writeHead(204, endpoint.allowsOrigin ? cors : {}).end();
      endpoint.calls.push({ url: request.url, headers: request.headers, body: await json(request) });
      const { status = 200, body } = await (endpoint.script.shift() ?? WAITS);
      response.writeHead(status, cors).end(JSON.stringify(body));
    });
    allowed.origins.push(server.origin);
    await use(Object.assign(endpoint, server));
    server.close();
  },
});
