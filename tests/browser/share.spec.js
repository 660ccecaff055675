import { readFileSync } from "node:fs";
import { expect, expectFitsAPhone, inRepository, native, PHONE, test } from "./fixtures.js";

const HARD = JSON.parse(readFileSync(inRepository("tests/golden/store-hard.json"), "utf8"));

test("a short link holds the game, however a chat wraps it", { tag: "@main-path" }, async ({ game, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await game.open();
  await game.call("load", HARD);
  await game.button("Share").click();
  await game.button("Copy").click();
  await expect(game.button("Copied")).toBeVisible();
  await game.expectAccessible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toBe(await game.call("link"));
  const [address, fragment] = link.split("#");
  expect(address).toBe(game.url);
  expect(fragment.length).toBeLessThan(300);
  expect(JSON.parse(native(["replay", `<${link}>`, "--json"])).hash).toBe(HARD.hash);

  for (const ending of ["", ").", "]", ">", "!"]) {
    await game.call("reset", { task: "easy" });
    await page.goto("about:blank");
    await game.open(`#${fragment}${ending}`);
    expect(await game.call("replay")).toEqual(HARD);
  }
  await game.button("Undo").click();
  await game.reload();
  expect(await game.actions()).toEqual(HARD.actions.slice(0, -1));
  await game.open("#task=medium&seed=7).");
  expect(await game.call("replay")).toMatchObject({ task: "store/medium", seed: 7 });
});

test("a link that is cut, altered or newer is refused, and the game is kept", async ({ game }) => {
  await game.open();
  await game.call("load", HARD);
  const link = (await game.call("link")).split("=")[1];
  await game.call("reset", { task: "easy" });
  await game.wait(2);
  const altered = link.slice(0, 40) + (link[40] === "a" ? "b" : "a") + link.slice(41);
  for (const [text, cause] of [[link.slice(0, -9), "cut short"], [altered, "altered"], [`2${link.slice(1)}`, "newer"]]) {
    await game.open(`#replay=${text}`);
    await expect(game.alert).toContainText(cause);
    expect(await game.actions()).toHaveLength(2);
  }
});

test("a game downloads as CSV and as a picture", async ({ game }) => {
  await game.open();
  await game.call("reset", { scenario: { products: [{ name: "=1+1", cost_price: 1, selling_price: 3, quantity: 50 }] } });
  const { reward } = await game.call("step", { action_type: "restock", product_id: 0, restock_quantity: 4 });
  await game.button("Share").click();
  const rows = String(await game.download("Days as CSV")).trim().split("\n");
  expect(rows).toEqual([
    "step,action,reward,cumulative_profit,score,holding_cost,placement_cost,restock_cost",
    `1,Order 4 × =1+1,${reward},15.0,0.0625,1.0,0.0,4.0`,
  ]);
  const picture = await game.download("Chart as PNG");
  expect([String(picture.subarray(1, 4)), picture.readUInt32BE(16)]).toEqual(["PNG", 900]);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("sharing and the teacher's dialogs fit", async ({ game, page }) => {
    await game.open();
    for (const name of ["Set a challenge", "Class results", "Embed"]) {
      await game.button("Share").tap();
      await expectFitsAPhone(page);
      await game.button(name).tap();
      await expectFitsAPhone(page);
      await game.expectAccessible();
      await game.button("Close").tap();
    }
    await game.open("#open=editor");
    await expect(page.getByLabel("Store name")).toBeVisible();
    await expectFitsAPhone(page);
  });
});
