// What a reload or a closed dialog must not lose of watching, racing and comparing.
import { expectNoMoreCalls, KEY, says, setUp, stored, test, WAITS } from "./endpoint.js";
import { agentMoves, expect, native } from "./fixtures.js";

const raceOf = (page) => page.getByRole("list", { name: "Race" });

test("the Watch log, its tokens and the panel survive a reload, which calls no model", async ({ game, page, endpoint }) => {
  endpoint.script.push(says("Wait, café."), says("hm"), WAITS);
  await setUp(game, endpoint, [/^Pipeline/]);
  for (const days of [1, 2]) {
    await game.button("Step").click();
    await expect(agentMoves(page).getByRole("listitem")).toHaveCount(days);
  }
  const before = await agentMoves(page).textContent();
  expect(before).toContain("This game: 500 tokens in, 35 out");

  for (let reloads = 0; reloads < 2; reloads++) {
    await game.reload();
    await expect.poll(() => agentMoves(page).textContent()).toBe(before);
  }
  await expect(page.getByLabel("Who plays")).toHaveValue("llm");
  await expect(game.button("Play")).toBeVisible();
  await expectNoMoreCalls(game, endpoint, 5);
  expect(await stored(page)).not.toContain(KEY);

  await game.call("reset", { task: "expert" });
  await expect(agentMoves(page).getByRole("listitem")).toHaveCount(0);
  await game.reload();
  await expect(agentMoves(page)).not.toContainText("This game");
});

test("a race survives a reload, and its model waits to be told to go on", async ({ game, page, endpoint }) => {
  endpoint.script.push(says('{"action_type": "discount", "product_id": 0, "discount_pct": 50}'));
  await setUp(game, endpoint);
  for (const name of ["Race", "Add Idle", "Add Language model", "Race me, move by move"]) await game.button(name).click();
  await game.wait(3);
  await expect.poll(() => endpoint.calls.length).toBe(3);
  await expect(raceOf(page)).not.toContainText("Waiting");
  const figures = raceOf(page).locator("b");
  await expect(figures.nth(1)).toHaveText(await figures.first().textContent());
  const before = await figures.allTextContents();

  await game.reload();
  await expect(figures).toHaveText(before);
  await expect(raceOf(page)).toContainText("paused");
  await game.wait(1);
  await expect(figures.nth(1)).toHaveText(await figures.first().textContent());
  await game.button("Continue").click();
  await expect(game.alert).toContainText("Its key was not stored");
  await expectNoMoreCalls(game, endpoint, 3);

  await game.button("Change the model's settings").click();
  await page.getByLabel("API key").fill(KEY);
  await game.button("Done").click();
  await game.button("Try again").click();
  await expectNoMoreCalls(game, endpoint, 4);
  expect(endpoint.calls[3].headers.authorization).toBe(`Bearer ${KEY}`);
  await game.reload();
  expect(await stored(page)).not.toContain(KEY);
});

test("a remembered key does not let a reload set a racing model going", async ({ game, page, endpoint }) => {
  endpoint.script.push(WAITS, new Promise(() => {}));
  await setUp(game, endpoint, [/^Remember the key/]);
  for (const name of ["Race", "Add Language model", "Let them finish"]) await game.button(name).click();
  await expect.poll(() => endpoint.calls.length).toBe(2);
  await game.reload();
  await expect(raceOf(page)).toContainText("paused");
  await expectNoMoreCalls(game, endpoint, 2);
  await game.button("Continue").click();
  await expect(page.locator(".race-result")).toContainText("test-model leads with");
  const { steps } = JSON.parse(native(["eval", "--task", "expert", "--agent", "wait", "--seeds", "official", "--json"])).results[0].episodes[0];
  expect(endpoint.calls).toHaveLength(steps + 1);
});

test("the first try survives a reload", async ({ game, page }) => {
  await game.open();
  await game.playOut(() => game.wait(1));
  await game.button("Review").click();
  await page.getByLabel("Days played").fill("2");
  await game.button("Retry from day 3").click();
  await expect(raceOf(page)).toContainText("First try $");
  const before = await raceOf(page).textContent();
  await game.reload();
  await expect(raceOf(page)).toHaveText(before);
});

test("a comparison's paid moves and its result survive closing the dialog and a reload", async ({ game, page, endpoint, allowed }) => {
  allowed.errors.push(/Failed to load resource/);
  const { episodes } = JSON.parse(native(["eval", "--task", "expert", "--agent", "wait", "--seeds", "0..2", "--json"])).results[0];
  endpoint.script.push(...Array(episodes[0].steps + 2).fill(WAITS), { status: 401, body: { error: "Wrong key" } });
  await setUp(game, endpoint);
  await game.button("Compare").click();
  await page.getByRole("checkbox", { name: "Language model" }).check();
  await page.getByRole("checkbox", { name: "Planner" }).uncheck();
  await page.getByLabel(/^Seeds/).fill("0..2");
  await game.button("Start").click();
  await expect(game.alert).toContainText("Wrong key");
  await page.keyboard.press("Escape");
  await game.reload();

  await game.button("Model settings").click();
  await page.getByLabel("API key").fill(`${KEY}-mended`);
  await game.button("Done").click();
  await game.button("Compare").click();
  await expect(page.getByText("This tab keeps 2 model games")).toBeVisible();
  await game.button("Start").click();
  const noDifference = page.getByRole("row", { name: "llm (test-model) − Idle $0.00 ($0.00 to $0.00)" });
  await expect(noDifference).toBeVisible();
  await game.reload();
  await game.button("Compare").click();
  await expect(noDifference).toBeVisible();
  await game.expectAccessible();
  expect(endpoint.calls).toHaveLength(episodes[0].steps + 1 + episodes[1].steps);
  expect(await stored(page)).not.toContain(KEY);

  page.once("dialog", (dialog) => dialog.accept());
  await game.button("Forget them").click();
  await game.button("Start").click();
  await expect.poll(() => endpoint.calls.length).toBe(2 * (episodes[0].steps + episodes[1].steps) + 1);
});

test("a damaged record is ignored", async ({ game, page }) => {
  await game.open();
  for (const name of ["Watch", "Race", "Add Idle", "Race me, move by move"]) await game.button(name).click();
  await game.wait(1);
  const name = "store-manager/setting/agents";
  await expect.poll(() => page.evaluate((name) => sessionStorage[name], name)).toContain("action_type");
  await page.addInitScript((name) => {
    sessionStorage[name] = sessionStorage[name].replace("action_type", "what").replace('"watch":null', '"watch":7');
    sessionStorage["store-manager/setting/comparison"] = "[";
  }, name);
  await game.reload();
  await game.button("Watch").click();
  await game.button("Compare").click();
  await expect(page.getByLabel(/^Seeds/)).toHaveValue("0..20");
  await expect(raceOf(page)).toHaveCount(0);
  expect(await game.actions()).toHaveLength(1);
});
