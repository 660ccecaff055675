// These need a release build, which is the one that comes in parts.
import { expect, holdBack, test } from "./fixtures.js";
import { firstLoad, weigh } from "./size.js";

const LATER_PARTS = /split_|chunk_/;

for (const [task, budget] of [["store/easy", 300], ["grocery/month", 380]]) {
  test(`${task} shows its first product within ${budget} kB`, async ({ game, page }) => {
    const files = await firstLoad(page, `${game.url}#task=${task}`);
    expect(files).toContainEqual(expect.stringMatching(/^app-.*\.wasm$/));
    expect(weigh(files).brotli).toBeLessThanOrEqual(budget);
  });
}

test("a store can be played before the rest has come, and then nothing is missing", async ({ game, page }) => {
  const release = await holdBack(page, LATER_PARTS);
  await page.goto(game.url);
  await game.card(0).click();
  await game.button("Hint").click();
  while (await game.button("Next day").isEnabled()) await game.button("Next day").press("Enter");
  expect(await page.evaluate(() => "storeManager" in window)).toBe(false);

  release();
  await expect(page.locator("#verdict")).toBeFocused();
  await expect(page.locator("[data-chart=profit]")).toBeVisible();
  await page.waitForFunction(() => window.storeManager);
  // No promise comes back, though the warehouse's rules are not in the first load.
  expect(await page.evaluate(() => storeManager.reset({ task: "warehouse/gauntlet" }).done)).toBe(false);
});

for (const [width, fragment] of [[390, ""], [800, "#task=grocery/month"], [1280, ""], [680, "#embed=1"]]) {
  test(`nothing moves when the charts come, at ${width} px`, async ({ game, page }) => {
    await page.setViewportSize({ width, height: 720 });
    const release = await holdBack(page, /split_rest/);
    await page.goto(game.url + fragment);
    const before = await page.locator(".charts").boundingBox();
    release();
    await expect(page.locator("[data-chart=profit]")).toBeVisible();
    expect(await page.locator(".charts").boundingBox()).toEqual(before);
  });
}

test("scripts get their API once a broken connection is back", async ({ game, page, allowed }) => {
  allowed.errors.push(/Failed to load resource/);
  await page.route(LATER_PARTS, (route) => route.fulfill({ status: 503 }));
  await page.goto(game.url);
  await game.button("Next day").click();
  await game.card(0).click();
  await expect(game.alert).toContainText("did not load");
  await page.unrouteAll();
  await page.waitForFunction(() => window.storeManager);
  expect(await game.actions()).toHaveLength(1);
});

test("a saved game whose rules do not load is kept for the next visit", async ({ game, page, allowed }) => {
  allowed.errors.push(/Failed to load resource/);
  await game.open("#task=grocery/month");
  await game.wait(3);
  await page.route(/split_grocery-/, (route) => route.fulfill({ status: 503 }));
  await page.reload();
  await expect(game.alert).toContainText("did not load");
  await page.unrouteAll();
  await game.reload();
  await expect.poll(game.actions).toHaveLength(3);
});

test("a link whose rules do not load stays in the address, for a reload", async ({ game, page, allowed }) => {
  allowed.errors.push(/Failed to load resource/);
  await page.route(LATER_PARTS, (route) => route.fulfill({ status: 503 }));
  await page.goto(game.url);
  await game.card(0).waitFor();
  await page.evaluate(() => (location.hash = "task=supply/hard"));
  await expect(game.alert).toContainText("did not load");
  await page.unrouteAll();
  await game.reload();
  expect(await game.call("replay")).toMatchObject({ task: "supply/hard" });
});

test("a link opens although the rules of an earlier game do not load, and that game is kept", async ({ game, page, allowed }) => {
  allowed.errors.push(/Failed to load resource/);
  await game.open("#task=supply/easy");
  await game.button("Next day").click();
  await page.route(/split_boards/, (route) => route.fulfill({ status: 503 }));
  await page.goto("about:blank");
  await game.open("#task=store/hard");
  expect(await game.call("replay")).toMatchObject({ task: "store/hard" });
  await page.unrouteAll();
  await game.open("#task=supply/easy");
  await expect.poll(game.actions).toHaveLength(1);
});

test("controls and screens that are still loading can be closed", async ({ game, page }) => {
  await holdBack(page, LATER_PARTS);
  await page.setViewportSize({ width: 360, height: 640 });
  await page.goto(game.url);
  for (const opener of [game.card(0), page.getByRole("link", { name: "Teach" })]) {
    await opener.click();
    await game.press("Close");
    await expect(page.locator(".stand-in")).toHaveCount(0);
  }
  await game.press("Next day");
  await expect(page.locator(".day")).toContainText("Day 2 of");
});

test("a lesson that could not start does so when the connection is back", async ({ game, page, allowed }) => {
  allowed.errors.push(/Failed to load resource/);
  await page.route(LATER_PARTS, (route) => route.fulfill({ status: 503 }));
  await page.goto(`${game.url}#lesson=pricing`);
  await expect(game.alert).toContainText("did not load");
  await page.unrouteAll();
  await expect(game.button("Start")).toBeVisible();
  await expect(game.alert).toHaveCount(0);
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
  const release = await holdBack(page, /split_/);
  await game.button("Share").click();
  await game.button("Close").click();
  await game.button("Watch").click();
  await expect(page.getByText("Loading…")).toHaveCSS("opacity", "1");
  release();
  await expect(game.button("Play")).toBeFocused();
});
