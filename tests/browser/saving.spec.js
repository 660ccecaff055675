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

const recentGames = (game) => game.page.locator(".recent li > :first-child");

test("an undo in a second tab loses neither line of play", async ({ game, context }) => {
  await game.open();
  await game.wait(6);
  const other = new Game(await context.newPage(), game.url);
  await other.open();
  for (let day = 0; day < 4; day++) await other.button("Undo").click();
  await game.call("reset", { task: "hard" });
  await game.openPicker();
  await expect(recentGames(game)).toHaveText(["Easy, seed 42, day 3", "Easy, seed 42, day 7"]);
});

test("a move that was undone after a reload does not come back in a new tab", async ({ game, context }) => {
  await game.open();
  await game.call("step", { action_type: "restock", product_id: 0, restock_quantity: 5 });
  await game.reload();
  await game.button("Undo").click();
  const other = new Game(await context.newPage(), game.url);
  await other.open();
  expect(await other.actions()).toEqual([]);
  await other.openPicker();
  await expect(other.button("Restart")).toBeVisible();
  await expect(recentGames(other)).toHaveCount(0);
});

test("viewing saves nothing, new games push none out, and only the player removes one", async ({ game, page }) => {
  await game.open();
  await game.wait(5);
  for (let seed = 1; seed <= 25; seed++) {
    await game.call("reset", { task: "medium", seed });
    await game.wait(1);
  }
  const link = (await game.call("link")).replace("replay=", "result=");
  for (let view = 0; view < 12; view++) await game.open(`${new URL(link).hash}&theme=${view % 2 ? "light" : "dark"}`);
  await game.openPicker();
  await game.button("Show all").click();
  await expect(recentGames(game)).toHaveCount(26);
  await expect(page.locator(".recent li").last()).toHaveText(/^Easy, seed 42, day 6\$43\.75 · (just now|\d minutes? ago)$/);
  await game.expectAccessible();

  await game.button("Remove Easy, seed 42, day 6").click();
  await expect(recentGames(game)).toHaveCount(25);
  await game.button("Bring back").click();
  await game.button("Easy, seed 42, day 6").click();
  expect(await game.actions()).toHaveLength(5);
});

test("a bookmark, Back and the task's tile all go on with the game, and offer to start over", async ({ game, page, context }) => {
  const goesOn = async (tab) => {
    await expect(tab.button("Start over")).toBeVisible();
    expect(await tab.actions()).toHaveLength(6);
    await tab.button("Dismiss").click();
  };
  const pressTile = async (name) => {
    await game.openPicker();
    await page.locator(".task", { hasText: name }).click();
  };
  await game.open("#task=store/easy&seed=42");
  await game.wait(6);
  await game.reload();
  await expect(game.button("Start over")).toHaveCount(0);
  await game.open("#task=store/hard");
  await page.goBack();
  await goesOn(game);
  await pressTile(/^Easy/);
  await goesOn(game);
  await pressTile(/^Medium/);
  await pressTile(/^Easy/);
  await goesOn(game);
  await page.goto("about:blank");
  await game.open("#task=store/easy&seed=42");
  await goesOn(game);

  const bookmark = new Game(await context.newPage(), game.url);
  await bookmark.open("#task=store/easy&seed=42");
  expect(await bookmark.actions()).toHaveLength(6);
  await bookmark.button("Start over").click();
  await bookmark.reload();
  expect(await bookmark.actions()).toEqual([]);
  await bookmark.openPicker();
  await expect(recentGames(bookmark)).toHaveText(["Easy, seed 42, day 7"]);
});

test("Restart keeps the seed", async ({ game }) => {
  await game.open("#task=store/easy&seed=777");
  await game.wait(2);
  await game.openPicker();
  await game.button("Restart").click();
  expect(await game.call("replay")).toMatchObject({ seed: 777, actions: [] });
});

test("when the storage is full, the page says so and offers the game as a file", async ({ game, page }) => {
  await game.open();
  await game.wait(1);
  await page.evaluate(() => {
    for (let size = 2 ** 20, key = 0; size >= 1; ) {
      try {
        localStorage.setItem(key++, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await game.wait(3);
  await expect(game.alert).toContainText("storage is full");
  expect(JSON.parse(await game.download("Download"))).toEqual(await game.call("replay"));
  await page.evaluate(() => localStorage.removeItem(0));
  await game.wait(1);
  await expect(game.alert).toHaveCount(0);
});

for (const task of ["perishables/medium", "supply/hard", "strategy/survive"]) {
  test(`a plan in ${task} that is not yet played survives a reload`, async ({ game, page }) => {
    await game.open(`#task=${task}`);
    const next = page.locator(".dock .next");
    for (let step = 0; step < (task.startsWith("perishables") ? 6 : 1); step++) await next.click();
    const plan = await game.call("hint");
    expect(plan).not.toEqual((await game.actions()).at(-1));
    await game.button("Hint").click();
    await expect(game.button("Do it")).toBeVisible();
    await game.reload();
    await next.click();
    expect((await game.actions()).at(-1)).toEqual(plan);
  });
}
