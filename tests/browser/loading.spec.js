import { expect, test } from "./fixtures.js";
import { watchFetches, weigh } from "./size.js";

const FIRST_LOAD_BUDGET_KB = 400;

test("all that a whole store game fetches is within the budget", async ({ game, page }) => {
  const fetched = watchFetches(page, game.url);
  await game.open();
  await game.card(0).click();
  await game.playOut(() => game.wait(1));
  expect(fetched).toContainEqual(expect.stringMatching(/\.wasm$/));
  expect(weigh(fetched).brotli).toBeLessThanOrEqual(FIRST_LOAD_BUDGET_KB);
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
