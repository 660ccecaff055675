import { dollars, expect, expectFitsAPhone, native, nativeRun, PHONE, test } from "./fixtures.js";

test("a hint is the planner's move, with its reason, and can be taken", { tag: "@main-path" }, async ({ game, page }) => {
  const [first, second] = nativeRun("market", "planner");
  await game.open("#task=market");
  await game.button("Hint").click();
  await expect(page.locator(".hint")).toContainText(/\d+%.* more profit than from doing nothing\./);
  await game.expectAccessible();
  await game.button("Do it").click();
  await expect(page.locator(".hint")).toBeHidden();
  expect(await game.actions()).toEqual([first.action]);
  expect(await game.call("hint")).toEqual(second.action);
});

test("the planner plays the game in the page that it plays natively", async ({ game, page }) => {
  await game.open("#task=hard&agent=planner");
  await page.getByLabel("Speed").selectOption("Flat out");
  await expect(page.locator("#verdict")).toHaveText("Target reached");
  expect(await game.actions()).toEqual(nativeRun("hard", "planner").map((step) => step.action));
  await expect(game.call("hint")).rejects.toThrow("the game is over");
});

test("an agent can be stepped, taken over from and handed back to", async ({ game, page }) => {
  await game.open();
  await game.button("Watch").click();
  await page.getByLabel("Who plays").selectOption("heuristic");
  await game.button("Step").click();
  await expect(page.getByRole("group", { name: "The agent's moves" })).toContainText("Day 1");
  await game.expectAccessible();
  await page.getByLabel("Speed").selectOption("Slow");
  await game.button("Play").click();
  await expect(game.button("Pause")).toBeVisible();
  await game.button("Undo").click();
  await expect(game.button("Play")).toBeVisible();

  await game.button("Step").click();
  await expect(page.locator(".log li")).not.toHaveCount(0);
  await page.getByLabel("Speed").selectOption("Flat out");
  await game.button("Take over").click();
  await game.card(0).click();
  await page.getByRole("button", { name: /^10% off/ }).click();
  await game.button("Hand back").click();
  await expect(page.locator("#verdict")).toBeVisible();
  expect(await game.actions()).toContainEqual({ action_type: "discount", product_id: 0, discount_pct: 10 });
});

test("rivals keep pace with the player and meet the same customers", async ({ game, page }) => {
  await game.open();
  await game.button("Watch").click();
  await game.button("Race").click();
  await game.button("Add Idle").click();
  await game.button("Add Planner").click();
  await game.expectAccessible();
  await game.button("Race me, move by move").click();
  await game.wait(5);
  const mine = dollars((await game.observation()).cumulative_profit);
  const planners = nativeRun("easy", "planner").map((step) => dollars(step.cumulative_profit));
  const standings = page.getByRole("list", { name: "Race" }).getByRole("listitem");
  await expect(standings).toHaveText([`You ${mine}`, `Idle ${mine}`, `Planner ${planners[4]}`]);
  await game.playOut();
  await expect(standings.last()).toHaveText(`Planner ${planners.at(-1)}`);
  await game.button("Profit so far as a table").click();
  await expect(page.getByRole("columnheader")).toHaveText(["Day", "You", "Idle", "Planner"]);
});

test("evaluate() gives the command's JSON", { tag: "@main-path" }, async ({ game }) => {
  await game.open();
  const [task, agent, seeds] = ["store/hard,store/market", "planner,heuristic,random,wait", "3..6"];
  const expected = JSON.parse(native(["eval", "--task", task, "--agent", agent, "--seeds", seeds, "--json"]));
  expect(await game.call("evaluate", { task, agent, seeds })).toEqual(expected);
  await expect(game.call("evaluate", { task, agent: "llm" })).rejects.toThrow("cannot call a language model");
  await expect(game.call("evaluate", { task, agent, seeds: "0..9999999" })).rejects.toThrow("at most 1000000");
});

test("a comparison gives the command's CSV, and a long one delays no hint", async ({ game, page }) => {
  await game.open();
  await game.button("Watch").click();
  await game.button("Compare").click();
  await page.getByLabel(/^Seeds/).fill("0..100000");
  await game.button("Start").click();
  expect(await game.call("hint")).toHaveProperty("action_type");
  await game.button("Stop").click();

  await page.getByLabel(/^Seeds/).fill("0..4");
  await game.button("Start").click();
  const expected = native(["eval", "--task", "easy", "--agent", "planner,heuristic,wait", "--seeds", "0..4", "--csv"]);
  expect(String(await game.download("Download CSV"))).toBe(expected);
  await game.expectAccessible();
});

test("a worker that cannot load is told of, and tried again", async ({ game, context, allowed }) => {
  allowed.errors.push(/Failed to load|fetch/);
  await game.open();
  await context.route("**/worker-*.js", (route) => route.abort(), { times: 1 });
  await game.button("Hint").click();
  await expect(game.alert).toContainText("No hint: the background worker could not run");
  await game.button("Hint").click();
  await expect(game.button("Do it")).toBeVisible();
});

test("a market store shows its lots, walk-outs and elasticity", async ({ game, page }) => {
  await game.open("#task=market");
  const { observation } = await game.call("step", { action_type: "restock", product_id: 0, restock_quantity: 9 });
  await expect(page.locator(".receipt")).toContainText(`${observation.last_step_walk_outs} bought nothing`);
  await expect(game.card(0)).toContainText(`elasticity ${observation.inventory[0].elasticity.toFixed(1)}`);
  await game.wait(2);
  await expect(game.card(0).locator(".stock-bar i")).toHaveCount(2);
  await game.card(0).click();
  await expect(page.locator(".controls")).toContainText(/\d+ expire in \d+ days, 9 in \d+ days/);
  await game.expectAccessible();
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("hints, watching and its dialogs fit", async ({ game, page }) => {
    await game.open("#task=year");
    await game.button("Hint").tap();
    await expect(game.button("Do it")).toBeInViewport();
    await expectFitsAPhone(page);
    await game.button("Watch").tap();
    for (const name of ["Race", "Compare", "Model settings"]) {
      await game.button(name).tap();
      await expectFitsAPhone(page);
      await game.expectAccessible();
      await page.keyboard.press("Escape");
    }
  });
});

test("a race with no rival chosen is against the planner", async ({ game, page }) => {
  await game.open();
  for (const name of ["Watch", "Race", "Race me, move by move"]) await game.button(name).click();
  await expect(page.getByRole("list", { name: "Race" })).toContainText("Planner");
});

test("a race ends with its winner, and no notice covers the standings", async ({ game, page }) => {
  await game.open();
  for (const name of ["Watch", "Race", "Add Heuristic", "Add Idle", "Let them finish"]) await game.button(name).click();
  const best = dollars(nativeRun("easy", "heuristic").at(-1).cumulative_profit);
  const result = page.locator(".race-result");
  await expect(result).toHaveText(`Heuristic leads with ${best}. Finish your game to see who wins.`);

  await game.call("step", { action_type: "restock", product_id: 99, restock_quantity: 1 });
  const [notice, standings] = [await page.locator(".notice").boundingBox(), await page.locator(".standings").boundingBox()];
  expect(standings.y).toBeGreaterThanOrEqual(notice.y + notice.height);

  await game.playOut(() => game.wait(1));
  await expect(result).toHaveText(`Heuristic wins the race with ${best}. You are in place 2 of 3.`);
  await game.expectAccessible();
});

test("the log holds every day of a long game", async ({ game, page }) => {
  test.slow();
  await game.open("#task=year&agent=heuristic");
  await page.getByLabel("Speed").selectOption("Flat out");
  await expect.poll(async () => (await game.actions()).length, { timeout: 80_000 }).toBeGreaterThan(70);
  await page.getByLabel("Speed").selectOption("Slow");
  await expect(page.locator(".log li").last()).toContainText("Day 1 ");
});

test("Compare calls the supply chain's money cash flow", async ({ game, page }) => {
  await game.open("#task=supply/easy");
  await game.button("Watch").click();
  await game.button("Compare").click();
  await page.getByLabel(/^Seeds/).fill("1");
  await game.button("Start").click();
  await expect(page.getByRole("group", { name: "Results" }).locator("thead th").last()).toHaveText("Cash flow");
});
