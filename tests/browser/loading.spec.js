import { expect, test } from "./fixtures.js";
import { watchFetches, weigh } from "./size.js";

const FIRST_LOAD_BUDGET_KB = 400;
const LATER_PARTS = /split_|chunk_/;

test("a whole store game needs nothing beyond the budget", async ({ game, page }) => {
  const fetched = watchFetches(page, game.url);
  await page.route(LATER_PARTS, () => {});
  await page.goto(game.url);
  await game.card(0).click();
  while (!(await page.locator("#verdict").isVisible())) await game.button("Next day").press("Enter");
  const needed = fetched.filter((name) => !LATER_PARTS.test(name));
  expect(needed).toContainEqual(expect.stringMatching(/\.wasm$/));
  expect(weigh(needed).brotli).toBeLessThanOrEqual(FIRST_LOAD_BUDGET_KB);
});

test("a saved game whose rules do not load is kept for the next visit", async ({ game, page, allowed }) => {
  allowed.errors.push(/Failed to load resource/);
  await game.open("#task=grocery/month");
  await game.wait(3);
  await page.route(/split_rules/, (route) => route.fulfill({ status: 503 }));
  await page.reload();
  await expect(game.alert).toContainText("did not load");
  await page.unrouteAll();
  await game.reload();
  await expect.poll(game.actions).toHaveLength(3);
});

test("a part that does not load says so, loses nothing, and can be tried again", async ({ game, page, allowed }) => {
  allowed.errors.push(/Failed to load resource/);
  await game.open();
  await game.wait(2);
  await page.route(/split_/, (route) => route.fulfill({ status: 503 }));
  await game.button("Watch").click();
  await expect(game.alert).toContainText("did not load");
  await game.button("Close").click();
  await game.button("Share").click();
  await expect(game.alert).toContainText("did not load");
  await game.expectAccessible();
  await page.unrouteAll();
  await game.button("Try again").click();
  await expect(page.getByLabel("Link to this game")).toHaveValue(await game.call("link"));
  expect(await game.actions()).toHaveLength(2);
});

test("the focus waits for a slow part, and a dialog can be closed before it comes", async ({ game, page }) => {
  await game.open();
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route(/split_/, (route) => held.then(() => route.continue()));
  await game.button("Share").click();
  await game.button("Close").click();
  await game.button("Watch").click();
  await expect(page.getByText("Loading…")).toHaveCSS("opacity", "1");
  release();
  await expect(game.button("Play")).toBeFocused();
});
