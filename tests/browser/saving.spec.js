import { expect, Game, inRepository, test } from "./fixtures.js";

test("a reload and a later visit lose nothing", { tag: "@main-path" }, async ({ game, context }) => {
  await game.open("#task=store/hard&seed=5");
  await game.wait(3);
  const replay = await game.call("replay");
  await game.reload();
  expect(await game.call("replay")).toEqual(replay);

  await game.page.close();
  const later = new Game(await context.newPage(), game.url);
  await later.open();
  expect(await later.call("replay")).toEqual(replay);
  await later.button("Undo").click();
  expect(await later.actions()).toHaveLength(2);
});

test("two tabs keep their own games", async ({ game, context }) => {
  await game.open();
  await game.wait(2);
  const other = new Game(await context.newPage(), game.url);
  await other.open();
  await other.wait(3);
  await game.wait(1);
  await Promise.all([game.reload(), other.reload()]);
  expect([(await game.actions()).length, (await other.actions()).length]).toEqual([3, 5]);
});

test("a game that another replaced is among the recent ones", async ({ game }) => {
  await game.open();
  await game.wait(4);
  await game.open("#task=expert");
  await game.openPicker();
  await game.button("Easy, seed 42, day 5").click();
  expect(await game.actions()).toHaveLength(4);
});

test("a scenario from a file survives a reload, and its replay opens again", async ({ game, page }) => {
  await game.open();
  await game.openPicker();
  await page.getByLabel("Open a scenario or replay").setInputFiles(inRepository("examples/scenarios/corner-shop.json"));
  await expect(game.card(2)).toContainText("Coffee");
  await game.wait(2);
  const replay = await game.call("replay");
  await game.reload();

  await game.button("Share").click();
  const buffer = await game.download("Replay");
  await game.button("Close").click();
  await game.call("reset", { task: "easy" });
  await game.openPicker();
  await page.getByLabel("Open a scenario or replay").setInputFiles({ name: "game.json", mimeType: "application/json", buffer });
  await expect.poll(() => game.call("replay")).toEqual(replay);
});

test("a corrupt saved game is named, and is not overwritten", async ({ game, page }) => {
  await game.open();
  await game.wait(2);
  const damaged = await page.evaluate(() => {
    for (const storage of [localStorage, sessionStorage]) {
      for (const [key, text] of Object.entries(storage)) storage.setItem(key, text.slice(0, -9));
    }
    return { ...localStorage };
  });
  await game.reload();
  await expect(game.alert).toContainText("Your saved game could not be opened: not valid JSON");
  await game.button("Next day").click();
  expect(await game.actions()).toHaveLength(1);
  expect(await page.evaluate(() => ({ ...localStorage }))).toMatchObject(damaged);
});

test("with storage blocked, play goes on", async ({ game, page }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
  });
  await game.open();
  await game.button("Use the dark theme").click();
  await game.playOut();
  await expect(game.alert).toHaveCount(0);
});
