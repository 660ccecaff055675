// The page and the API's documentation, as `store-manager serve` sends them.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, Game, inRepository, PHONE, PROGRAM, test as base, WAIT } from "./fixtures.js";

const test = base.extend({
  origin: async ({ allowed }, use) => {
    const server = spawn(PROGRAM, ["serve", "--port", "0"], { cwd: inRepository(), env: {} });
    const [line] = await once(server.stdout, "data");
    const origin = String(line).trim().split(" ").at(-1);
    allowed.origins.push(origin);
    await use(origin);
    server.kill();
  },
});

test("the served page plays the game that the socket does", async ({ page, origin }) => {
  const game = new Game(page, `${origin}/web`);
  await game.open("#task=store/hard&seed=7");
  await game.button("Next day").click();
  const overSocket = await page.evaluate(async (action) => {
    const socket = new WebSocket(`ws://${location.host}/ws`);
    await new Promise((opened) => (socket.onopen = opened));
    const call = (type, data) => {
      socket.send(JSON.stringify({ type, data }));
      return new Promise((answered) => (socket.onmessage = (event) => answered(JSON.parse(event.data).data)));
    };
    await call("reset", { task: "hard", seed: 7 });
    return call("step", action);
  }, WAIT);
  expect(await game.observation()).toEqual(overSocket.observation);
  expect(await game.call("hint")).toHaveProperty("action_type");

  await new Game(page, `${origin}/supply/`).open();
  expect(await game.call("replay")).toMatchObject({ task: "supply/easy" });
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("each route can be tried from the docs", async ({ page, origin }) => {
    await page.goto(`${origin}/docs`);
    await page.getByRole("link", { name: "Business strategy" }).click();
    for (const [path, reply] of [["POST /reset", '"quarter": 1'], ["POST /step", '"quarter": 2'], ["GET /grader", '"score": 0.25']]) {
      const route = page.locator("details", { has: page.getByText(path, { exact: true }) });
      await route.locator("summary").click();
      await route.getByRole("button", { name: "Send" }).click();
      await expect(route.locator("pre")).toContainText(reply);
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
    await new Game(page).expectAccessible();
  });
});
