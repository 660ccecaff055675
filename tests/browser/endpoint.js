// A model's endpoint on an origin of its own, with real preflights.
import { json } from "node:stream/consumers";
import { test as base, expect } from "./fixtures.js";
import { listen } from "./server.js";

export const KEY = "sk-test-0123456789";

export const says = (content, more = {}) => ({
  body: { choices: [{ message: { content, ...more } }], usage: { prompt_tokens: 100, completion_tokens: 7 } },
});
export const WAITS = says('{"action_type": "wait"}');

export const stored = (page) => page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));

/** Opens Watch with the endpoint's model chosen. `ticks` are the labels of boxes to tick. */
export async function setUp(game, endpoint, ticks = [], task = "store/expert") {
  const { page } = game;
  await game.open(`#task=${task}`);
  await game.button("Watch").click();
  await page.getByLabel("Speed").selectOption("Flat out");
  await page.getByLabel("Who plays").selectOption("llm");
  await page.getByLabel("Base URL").fill(endpoint.origin);
  await page.getByLabel("Model", { exact: true }).fill("test-model");
  await page.getByLabel("API key").fill(KEY);
  for (const label of ticks) await page.getByLabel(label).check();
  await game.button("Done").click();
}

/** A hint goes to a worker and back, which gives an unwanted call the time to arrive. */
export async function expectNoMoreCalls(game, endpoint, count) {
  await expect.poll(() => endpoint.calls.length).toBe(count);
  await game.call("hint");
  expect(endpoint.calls).toHaveLength(count);
}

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
