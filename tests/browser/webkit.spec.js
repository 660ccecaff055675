// The main path, in Safari's engine.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { Key } from "selenium-webdriver";
import { dollars, expect, inRepository, native, playEverything, WAIT } from "./fixtures.js";
import { dist, listen } from "./server.js";
import { test } from "./webkit.js";

test.skip(process.platform !== "linux", "WebKitGTK runs on Linux");

const focused = (game) => game.evaluate(() => document.activeElement.id || document.activeElement.textContent);

async function playOut(game, name = "Next day") {
  while ((await game.call("observation")).steps_remaining > 0 && !(await game.text("#verdict"))) await game.move(name);
}

test("a whole game by mouse", async ({ game }) => {
  await game.open();
  const [card, zone] = [await game.card(0), await game.find('[data-zone="3"]')];
  await game.driver.actions().move({ origin: card }).press().move({ origin: card, y: 20 }).move({ origin: zone }).release().perform();
  await game.find('[data-zone="3"] [data-product="0"]');
  expect(await game.evaluate(() => getSelection().toString())).toBe("");

  await (await game.card(1)).click();
  await game.fill("Quantity", "29");
  await game.press("More");
  await game.move("Order for");
  await game.move("10% off");
  await game.move("Next day");
  await game.press("Undo");
  expect(await game.actions()).toEqual([
    { action_type: "place", product_id: 0, target_zone: 3 },
    { action_type: "restock", product_id: 1, restock_quantity: 30 },
    { action_type: "discount", product_id: 1, discount_pct: 10 },
  ]);
  await playOut(game);
  await game.expectText(".figure", dollars((await game.call("observation")).cumulative_profit));
  await game.press("Next task: Medium");
  expect(await game.call("replay")).toMatchObject({ task: "store/medium", actions: [] });
});

test("a product is ordered by keyboard alone", async ({ game }) => {
  const keys = (...keys) => game.driver.actions().sendKeys(...keys).perform();
  await game.open();
  await (await game.card(1)).sendKeys(Key.ENTER);
  await expect.poll(() => focused(game)).toBe("chosen-product");
  for (let presses = 0; presses < 9 && !(await game.evaluate(() => document.activeElement.matches("input"))); presses++) await keys(Key.TAB);
  await keys("25", Key.ENTER);
  await expect.poll(game.actions).toEqual([{ action_type: "restock", product_id: 1, restock_quantity: 25 }]);
  await keys(Key.ESCAPE);
  await expect.poll(() => game.evaluate(() => document.activeElement.dataset.product)).toBe("1");
});

test("every recorded game plays as it does natively", async ({ game }) => {
  await game.open();
  for (const name of readdirSync(inRepository("tests/golden"))) {
    const replay = JSON.parse(readFileSync(inRepository("tests/golden", name), "utf8"));
    await game.call("load", replay);
    expect(await game.call("replay"), name).toEqual(replay);
  }
});

test("evaluate() and the review agree with the command line, and a review can be retried from", async ({ game }) => {
  await game.open("#task=hard");
  const [task, agent, seeds] = ["store/hard,grocery/month", "planner,heuristic", "3..4"];
  expect(await game.call("evaluate", { task, agent, seeds })).toEqual(JSON.parse(native(["eval", "--task", task, "--agent", agent, "--seeds", seeds, "--json"])));

  await game.call("step", { action_type: "restock", product_id: 0, restock_quantity: 300 });
  while (!(await game.call("step", WAIT)).done);
  const file = test.info().outputPath("game.json");
  writeFileSync(file, JSON.stringify(await game.call("replay")));
  expect(await game.call("review")).toEqual(JSON.parse(native(["review", file, "--json"])));
  await game.press("Review");
  await game.press("Day 1: Order 300");
  await game.press("Retry from day 1");
  await expect.poll(game.actions).toEqual([]);
});

test("a month of the grocery survives a reload, and goes into a link", async ({ game }) => {
  await game.open("#task=grocery/month");
  await game.press("Give every product a rule");
  await (await game.card(0)).click();
  await game.press("Price");
  await game.move("Run a week");
  const replay = await game.call("replay");
  await game.reload();
  expect(await game.call("replay")).toEqual(replay);

  await playOut(game, "Run a week");
  await game.expectText("#verdict", /^Target (reached|missed)$/);
  await game.press("Share");
  const link = await (await game.find("textarea", "Link to this game")).getAttribute("value");
  expect(JSON.parse(native(["replay", link, "--json"])).hash).toBe((await game.call("replay")).hash);
});

test("a store is pasted, given a target and played", async ({ game }) => {
  await game.open("#open=editor");
  await game.press("Paste cells from a spreadsheet");
  await game.fill("Cells", "Item\tCost\tPrice\tStock\nTea\t1\t4\t30\nJam\t2\t3\t30");
  await game.press("Use these cells");
  await game.press("Suggest a target");
  await game.find("p", "Doing nothing earns");
  await game.press("Play this store");
  await game.move("Next day");
  expect((await game.call("observation")).inventory.map(({ name }) => name)).toEqual(["Tea", "Jam"]);
});

test("each file is fetched once, and then everything plays with the server stopped", async ({ game, site }) => {
  await game.open("#task=grocery/month");
  await expect.poll(() => game.evaluate(() => Boolean(navigator.serviceWorker.controller))).toBe(true);
  const programs = site.requests.filter((name) => /-\d+\.(js|wasm)$/.test(name));
  expect(programs.sort()).toEqual(readdirSync(dist).filter((name) => /-\d+\.(js|wasm)$/.test(name)).sort());
  site.close();
  await game.reload();
  await playEverything(game);
});

test("everything plays from the single file", async ({ game }) => {
  game.url = pathToFileURL(`${dist}/store-manager.html`).href;
  await game.open();
  await playEverything(game);
});

test("everything plays in a sandboxed embed", async ({ game }) => {
  const frame = `<iframe src="${game.url}#embed=1" sandbox=allow-scripts width=1200 height=720></iframe>`;
  const article = await listen((_, response) => response.setHeader("Content-Type", "text/html").end(frame));
  await game.driver.get(article.origin);
  await game.enterFrame();
  await game.untilReady();
  await playEverything(game);
  article.close();
});
