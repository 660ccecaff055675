// Presses that are not what they seem: the second of a double click, and one on a scrollbar.
import { centreOf, expect, PHONE, test } from "./fixtures.js";

// Playwright hides scrollbars unless it is told not to.
test.use({ launchOptions: { executablePath: process.env.CHROMIUM, args: ["--disable-background-networking"], ignoreDefaultArgs: ["--hide-scrollbars"] } });

const MOVES = [/^50% off/, /^Order/, /^Move/, /^Next day/];

for (const name of MOVES) {
  test(`a double click on ${name.source} makes one move`, async ({ game, page }) => {
    await game.open("#task=store/market");
    await game.card(0).click();
    await page.getByRole("button", { name, disabled: false }).first().dblclick({ delay: 40 });
    expect(await game.actions()).toHaveLength(1);
  });
}

test("a double click on Undo takes back two moves, and one on a dialog's button leaves it open", async ({ game, page }) => {
  await game.open();
  await game.wait(3);
  await game.button("Undo").dblclick();
  expect(await game.actions()).toHaveLength(1);
  await game.button("Share").dblclick({ delay: 40 });
  await expect(page.getByLabel("Link to this game")).toBeVisible();
});

test("Enter pressed twice in Quantity orders once", async ({ game, page }) => {
  await game.open();
  await game.card(3).click();
  await page.getByLabel("Quantity").fill("7");
  const keys = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  for (const [index, type] of ["keyDown", "keyUp", "keyDown", "keyUp"].entries()) {
    await keys.send("Input.dispatchKeyEvent", { type, key: "Enter", code: "Enter", timestamp: start + index * 0.06 });
  }
  expect(await game.actions()).toHaveLength(1);
});

test("a dialog's scrollbar scrolls it, and its backdrop closes it", async ({ game, page }) => {
  await page.setViewportSize({ width: 1000, height: 400 });
  await game.open();
  await game.openPicker();
  await expect(game.button("Restart")).toBeVisible();
  const dialog = page.getByRole("dialog");
  const { x, y, width, height } = await dialog.boundingBox();
  await page.mouse.click(x + width - 8, y + height - 40, { delay: 50 });
  await expect.poll(() => dialog.evaluate((element) => element.scrollTop)).toBeGreaterThan(0);
  await page.mouse.click(x - 20, y + 20);
  await expect(dialog).toHaveCount(0);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  for (const name of MOVES) {
    test(`a double tap on ${name.source} makes one move`, async ({ game, page }) => {
      await game.open("#task=store/market");
      await game.wait(1);
      if (name.source !== "^Next day") await game.card(0).tap();
      const button = page.getByRole("button", { name, disabled: false }).first();
      await button.tap({ trial: true });
      const point = await centreOf(button);
      // The taps carry their own times, so that a busy machine cannot part them.
      const touch = await page.context().newCDPSession(page);
      const start = Date.now() / 1000;
      for (const [index, touchPoints] of [[point], [], [point], []].entries()) {
        await touch.send("Input.dispatchTouchEvent", { type: index % 2 ? "touchEnd" : "touchStart", touchPoints, timestamp: start + index * 0.06 });
      }
      await page.evaluate(() => new Promise(requestAnimationFrame));
      expect(await game.actions()).toHaveLength(2);
    });
  }
});
