import { expect, test } from "./fixtures.js";

const chart = (page, name) => page.locator(`canvas[data-chart="${name}"]`);
const pixels = (canvas) => canvas.evaluate((element) => element.toDataURL());

test("the easy store, its controls and both charts fit 1280×720", async ({ game, page }) => {
  await game.open();
  await game.call("step", { action_type: "place", product_id: 0, target_zone: 3 });
  await game.wait(8);
  await game.card(0).click();
  for (const part of [game.zone(3), page.locator(".controls"), chart(page, "profit"), chart(page, "reward"), game.button("Next day")]) {
    await expect(part).toBeInViewport({ ratio: 0.99 });
  }
  expect(await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight])).toEqual([1280, 720]);
});

test("the receipt's total stays on the paper under a long remark", async ({ game, page }) => {
  await game.open();
  const products = [{ name: "Tea", cost_price: 1, selling_price: 3, quantity: 1 }];
  await game.call("reset", { scenario: { rules: "market", num_customers: 500, products } });
  await game.wait(1);
  await expect(page.locator(".receipt")).toContainText(/walked out, \d+ found none/);
  const [paper, total] = [await page.locator(".receipt").boundingBox(), await page.locator(".receipt .total dd").boundingBox()];
  const tornEdge = 6;
  expect(total.y + total.height).toBeLessThanOrEqual(paper.y + paper.height - tornEdge);
});

test.describe("on a dense screen", () => {
  test.use({ deviceScaleFactor: 2 });

  test("charts are sharp, and follow the game, the theme and the window", async ({ game, page }) => {
    await game.open();
    const profit = chart(page, "profit");
    const density = () => profit.evaluate((canvas) => canvas.width / canvas.clientWidth);
    await expect.poll(density).toBe(2);
    for (const change of [
      () => game.wait(3),
      () => game.button("Use the dark theme").click(),
      () => page.setViewportSize({ width: 1500, height: 800 }),
    ]) {
      const before = await pixels(profit);
      await change();
      await expect.poll(async () => (await pixels(profit)) !== before).toBe(true);
      await expect.poll(density).toBe(2);
    }
  });
});

test("a chart gives its values on hover and as a table", async ({ game, page }) => {
  await game.open();
  const { reward } = await game.call("step", { action_type: "wait" });
  await chart(page, "reward").hover();
  await expect(page.locator(".readout")).toHaveText(`Day 1: ${reward.toFixed(2)}`);
  await game.button("Reward per day as a table").click();
  await expect(page.getByRole("row", { name: `1 ${reward.toFixed(2)}` })).toBeVisible();
  await game.expectAccessible();
});

test("shoppers act out the day, unless motion is reduced", async ({ game, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await game.open();
  await game.button("Next day").click();
  await expect(page.locator(".receipt")).toContainText("Sales × 15");
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  await expect(page.locator(".shopper")).toHaveCount(0);

  await page.emulateMedia({ reducedMotion: "no-preference" });
  await game.button("Next day").click();
  await expect(page.locator(".shopper")).toHaveCount(15);
});

test("every drawing that a task asks for exists", async ({ game, page }) => {
  await game.open();
  const missing = await page.evaluate(async () => {
    const asked = new Set();
    for (const { id } of storeManager.tasks()) {
      for (let seed = 0; seed < 5; seed++) {
        storeManager.reset({ task: id, seed });
        await new Promise(requestAnimationFrame);
        document.querySelectorAll("use").forEach((use) => asked.add(use.getAttribute("href")));
        if (document.querySelector('[data-product] [href="#art-crate"]')) asked.add(`#nothing-but-a-crate-for-${seed}`);
      }
    }
    return [...asked].filter((href) => !document.querySelector(href));
  });
  expect(missing).toEqual([]);
});

test("a failure to load the wasm is told in words", async ({ game, page, allowed }) => {
  allowed.errors.push(/fetch|load|WebAssembly/i);
  await page.route("**/*.wasm", (route) => route.abort());
  await page.goto(game.url);
  await expect(game.alert).toContainText("Store Manager could not start");
});

function countIconsRedrawn(page) {
  return page.evaluate(() => {
    window.iconsRedrawn = 0;
    const watcher = new MutationObserver((changes) => (window.iconsRedrawn += changes.length));
    for (const shelves of document.querySelectorAll(".shelves")) watcher.observe(shelves, { subtree: true, attributeFilter: ["href"] });
  });
}

test("a day in a store of 200 products changes figures alone, and the last card can be played", async ({ game, page }) => {
  await game.open();
  const products = Array.from({ length: 200 }, (_, index) => ({ name: `Item ${index}`, cost_price: 1, selling_price: 3, quantity: 90 }));
  await game.call("reset", { scenario: { rules: "market", num_customers: 4000, products } });
  await expect(game.card(199)).toContainText("90 in stock");
  await countIconsRedrawn(page);

  await game.button("Next day").click();
  await expect(game.card(199)).not.toContainText("90 in stock");
  expect(await page.evaluate(() => window.iconsRedrawn)).toBe(0);
  await game.card(199).click();
  await expect(page.locator("#chosen-product")).toHaveText("Item 199");
});

test("a day leaves alone the tag of an order that is still on its way", async ({ game, page }) => {
  await game.open();
  const products = [{ name: "Tea", cost_price: 1, selling_price: 3, quantity: 90, restock_lead_time: 5 }];
  await game.call("reset", { scenario: { num_customers: 10, products } });
  await game.call("step", { action_type: "restock", product_id: 0, restock_quantity: 12 });
  await expect(game.card(0)).toContainText(/80 in stock.*on order: \+12/);
  await countIconsRedrawn(page);

  await game.wait(1);
  await expect(game.card(0)).toContainText(/70 in stock.*on order: \+12/);
  expect(await page.evaluate(() => window.iconsRedrawn)).toBe(0);
});
