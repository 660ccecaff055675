import { centreOf, expect, expectFitsAPhone, finger, PHONE, test } from "./fixtures.js";

test.use(PHONE);

test("a whole game by touch", async ({ game, page }) => {
  await game.open();
  await expect(game.zone(1)).toBeInViewport({ ratio: 1 });
  await expect(game.zone(2)).toBeInViewport({ ratio: 1 });
  await expectFitsAPhone(page);
  await game.expectAccessible();

  const touch = await finger(page);
  const [from, to] = [await centreOf(game.card(3)), await centreOf(game.zone(3))];
  await touch.down(from);
  await expect(page.locator(".ghost")).toBeVisible();
  await touch.slide(from, to);
  await touch.up();
  await expect(game.zone(3).locator('[data-product="3"]')).toBeVisible();

  await game.card(1).tap();
  await expect(page.getByLabel("Quantity")).toBeVisible();
  await expectFitsAPhone(page);
  await game.expectAccessible();
  await page.getByRole("button", { name: /^Order for/ }).tap();
  await game.card(0).tap();
  await page.getByRole("button", { name: /Move to Aisle/ }).tap();
  await game.card(2).tap();
  await page.getByRole("button", { name: /^20% off/ }).tap();
  expect((await game.actions()).map((action) => action.action_type)).toEqual(["place", "restock", "place", "discount"]);

  await game.playOut(() => game.button("Next day").tap());
  await expect(game.button("Play again")).toBeInViewport();
  await expectFitsAPhone(page);
  await game.expectAccessible();
});

test("a swipe that starts on a card scrolls the page, and a drag does not", async ({ game, page }) => {
  await game.open("#task=store/expert");
  const touch = await finger(page);
  const from = await centreOf(game.card(4));
  const up = { x: from.x, y: from.y - 120 };

  await touch.down(from);
  await expect(page.locator(".ghost")).toBeVisible();
  await touch.slide(from, up);
  await expect(page.locator(".ghost")).toBeVisible();
  expect(await page.evaluate(() => scrollY)).toBe(0);
  await page.keyboard.press("Escape");
  await touch.up();

  // With the clock stopped, a slow machine cannot turn this swipe into a hold.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await touch.down(from);
  await touch.slide(from, up);
  await touch.up();
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(50);
  expect(await game.actions()).toEqual([]);
});

test("long names and large sums do not widen the page", async ({ game, page }) => {
  await game.open("#seed=9007199254740991");
  await expectFitsAPhone(page);
  const name = "W".repeat(80);
  const products = [{ name, cost_price: 1, selling_price: 1e6, quantity: 1e6 }];
  await game.call("reset", { scenario: { name, products, num_customers: 1e5, max_steps: 2, profit_target: 1e12 } });
  await game.wait(1);
  await game.card(0).tap();
  await expectFitsAPhone(page);
  await game.wait(1);
  await expectFitsAPhone(page);
  await page.getByRole("button", { name: /^Change task or seed/ }).tap();
  await expectFitsAPhone(page);
});

test("the count of customers keeps clear of the entrance's sign", async ({ game, page }) => {
  await game.open("#task=store/market");
  for (const width of [390, 360, 320]) {
    await page.setViewportSize({ width, height: 844 });
    const [sign, count] = [await game.zone(1).locator(".zone-sign").boundingBox(), await page.locator(".doorway p").boundingBox()];
    expect(count.x - (sign.x + sign.width), `at ${width} px`).toBeGreaterThanOrEqual(4);
  }
});
