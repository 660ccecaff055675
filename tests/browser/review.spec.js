import { writeFileSync } from "node:fs";
import { dollars, expect, expectFitsAPhone, native, PHONE, test } from "./fixtures.js";

const BLUNDER = { action_type: "restock", product_id: 0, restock_quantity: 300 };

async function playWithBlunder(game) {
  await game.open("#task=hard");
  await game.wait(2);
  await game.call("step", BLUNDER);
  while (!(await game.call("step", { action_type: "wait" })).done);
}

test("the review names the blunder, agrees with the command, and retries from it", { tag: "@main-path" }, async ({ game, page }) => {
  await playWithBlunder(game);
  const first = await game.call("replay");
  const file = test.info().outputPath("game.json");
  writeFileSync(file, JSON.stringify(first));
  const expected = JSON.parse(native(["review", file, "--json"]));
  expect(await game.call("review")).toEqual(expected);

  await game.button("Review").click();
  await expect(page.locator(".sum dd").nth(1)).toHaveText(dollars(expected.skill));
  const worst = page.getByRole("list", { name: "The costliest moves" }).getByRole("button").first();
  await expect(worst).toContainText("Day 3: Order 300");
  await worst.click();
  await expect(page.locator(".judgement")).toContainText(/blunder.*Better by about \$/);
  await expect(page.locator(".day")).toContainText("Day 3 of");
  await game.expectAccessible();

  await page.getByLabel("Days played").press("ArrowRight");
  await expect(game.card(0)).toContainText(/\+300|30\d/);
  expect(await game.call("replay")).toEqual(first);
  await page.getByLabel("Days played").press("ArrowLeft");
  await game.button("Retry from day 3").click();
  expect(await game.actions()).toEqual(first.actions.slice(0, 2));
  await expect(page.getByRole("list", { name: "Race" })).toContainText(`First try ${dollars(expected.result)}`);
  await game.button("Next day").click();
  expect(await game.actions()).toHaveLength(3);
});

const FIGURES = ".review .sum dd";
const wholeUnits = (text) => Number(text.replace("−", "-").replace(/[^\d-]/g, ""));

async function expectFiguresToAddUp(page) {
  await expect(page.locator(FIGURES)).toHaveCount(4, { timeout: 60_000 });
  const [expected, skill, luck, result] = (await page.locator(FIGURES).allTextContents()).map(wholeUnits);
  expect(expected + skill + luck).toBe(result);
  expect(await page.locator(".review .sum").evaluate((sum) => sum.scrollWidth - sum.clientWidth)).toBe(0);
}

test("one move of a year is judged first, and skill and luck follow with progress", async ({ game, page }) => {
  await game.open("#task=store/year");
  await game.call("step", { ...BLUNDER, restock_quantity: 4000 });
  await game.openPicker();
  // What the panel showed each time that its progress moved.
  await page.evaluate(() => {
    window.seen = [];
    new MutationObserver(() => {
      const bar = document.querySelector(".review progress");
      if (bar?.value > 0) window.seen.push([bar.value, document.querySelector(".review").textContent]);
    }).observe(document.body, { subtree: true, attributes: true, attributeFilter: ["value"] });
  });
  await game.button("Review this game").click();
  await expectFiguresToAddUp(page);
  const seen = await page.evaluate(() => window.seen);
  expect(new Set(seen.map(([share]) => share)).size).toBeGreaterThan(2);
  for (const [, text] of seen) expect(text).toMatch(/Measuring skill and luck.*Day 1: Order 4000/);
  await expect(page.locator(".review .sum")).toContainText("A strong player would expect");
  await page.getByText("What these figures mean").click();
  await expect(page.getByText("assumes strong play from here")).toBeVisible();
});

test("a day of many orders is reviewed by product and quantity", async ({ game, page }) => {
  await game.open("#task=perishables/medium");
  const { products } = await game.observation();
  const actions = products.map(({ product_id }) => ({ action_type: "reorder", product_id, reorder_qty: 90 }));
  await game.call("step", { actions });
  await expect(page.locator(".dock")).toContainText(/Day 1: Sold .* Order 90 ×/);
  await game.openPicker();
  await game.button("Review this game").click();
  await page.getByRole("button", { name: /^Day 1: / }).click();
  for (const { name } of products) await expect(page.locator(".judgement b")).toContainText(`90 × ${name}`);
  await expect(page.locator(".judgement")).toContainText(/Better by about 0\.\d{3}: /);
  await expectFiguresToAddUp(page);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the review fits, and closing it brings the end screen back", async ({ game, page }) => {
    await playWithBlunder(game);
    await game.button("Review").tap();
    await page.getByRole("button", { name: /^Day 3: / }).tap();
    const reason = page.locator(".judgement .aside");
    await expect(reason).toHaveText([/^Better by about /, /^In total/]);
    for (const paragraph of await reason.all()) await expect(paragraph).toBeInViewport({ ratio: 0.9 });
    await expect(game.button("Retry from day 3")).toBeInViewport({ ratio: 0.9 });
    await expect(page.locator(".sum")).toBeVisible();
    await expectFitsAPhone(page);
    await game.expectAccessible();
    await game.button("Close the review").tap();
    await expect(page.locator("#verdict")).toBeVisible();
  });
});
