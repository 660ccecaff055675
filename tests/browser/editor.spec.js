import { readdirSync } from "node:fs";
import { expect, inRepository, native, test } from "./fixtures.js";

const catalogue = (...path) => inRepository("tests/catalogues", ...path);
const download = async (game) => JSON.parse(await game.download("Download"));

test("every saved form of a product list fills the editor as the command reads it", async ({ game, page }) => {
  const { products } = JSON.parse(native(["scenario", catalogue("clean.csv")]));
  await game.open("#open=editor");
  for (const name of readdirSync(catalogue("same"))) {
    await game.button("Start from the game on screen").click();
    await page.getByLabel("Import CSV or JSON").setInputFiles(catalogue("same", name));
    await expect(page.getByLabel("Name of product 1")).toHaveValue("Crème fraîche");
    expect((await download(game)).products).toEqual(products);
  }
  await page.getByLabel("Import CSV or JSON").setInputFiles(catalogue("refused/word-for-a-number.csv"));
  await expect(game.alert).toContainText('word-for-a-number.csv: row 3 ("Tea"): quantity');
  expect((await download(game)).products).toEqual(products);
});

test("a store is pasted, mended, given a target and played", { tag: "@main-path" }, async ({ game, page }) => {
  await game.open();
  await game.openPicker();
  await game.button("Make a store").click();
  await page.getByText("Paste cells from a spreadsheet").click();
  await page.getByLabel("Cells").fill("Item\tCost\tPrice\tStock\nTea\t1\t4\t30\nJam\t2\t3\t30\nPie\t1\t2\t5");
  await game.button("Use these cells").click();
  await game.button("Remove product 2").click();
  await page.getByLabel("Store name").fill("<i>Kiosk</i>");
  await page.getByLabel("Price of product 0").fill("cheap");
  await game.button("Play this store").click();
  await expect(game.alert).toContainText('product 0 ("Tea"): Price must be a number');
  await expect(page.locator("[aria-invalid=true]")).toHaveAccessibleName("Price of product 0");
  await game.expectAccessible();

  await page.getByLabel("Price of product 0").fill("4,50");
  await expect(page.locator("[aria-invalid=true]")).toHaveCount(0);
  await game.reload();
  await game.open("#open=editor");
  await game.button("Suggest a target").click();
  const said = page.getByText(/^Doing nothing earns/);
  const [idle, planner, target] = (await said.textContent()).match(/[\d,]{2,}(?<!,)/g).map((text) => Number(text.replace(",", "")));
  expect(idle < target && target < planner).toBe(true);
  await game.button("Play this store").click();
  const { inventory, profit_target } = await game.observation();
  expect([inventory.length, inventory[0].selling_price, profit_target]).toEqual([2, 4.5, target]);
  await expect(page.locator(".game-choice")).toContainText("<i>Kiosk</i>");
});
