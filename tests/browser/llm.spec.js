import { KEY, says, setUp, stored, test, WAITS } from "./endpoint.js";
import { expect, native } from "./fixtures.js";

const BROWSER_REPORTS_A_FAILED_CALL = /Failed to load resource|CORS policy/;

test("a model plays a whole game, waiting out a 429, and the key goes nowhere else", async ({ game, page, endpoint, allowed }) => {
  allowed.errors.push(BROWSER_REPORTS_A_FAILED_CALL);
  const order = { action_type: "restock", product_id: 0, restock_quantity: 3 };
  endpoint.script.push(
    says(`<img src=x> ${JSON.stringify(order)}`, { reasoning: `<b>Low stock</b> ${KEY}` }),
    { status: 429, body: { error: { message: "Rate limit; try again in 1.2s" } } },
  );
  await setUp(game, endpoint);
  await game.button("Play").click();
  await expect(page.locator("#verdict")).toBeVisible();

  const actions = await game.actions();
  expect(actions[0]).toEqual(order);
  expect(endpoint.calls).toHaveLength(actions.length + 1);
  expect(endpoint.calls[0]).toMatchObject({ url: "/v1/chat/completions", headers: { authorization: `Bearer ${KEY}` } });
  const log = page.getByRole("group", { name: "The agent's moves" });
  await expect(log).toContainText(`This game: ${100 * actions.length} tokens in, ${7 * actions.length} out`);
  await expect(log).not.toContainText("Not played");
  await log.locator("summary").last().click();
  await expect(log.getByText("<b>Low stock</b> [key]")).toBeVisible();
  await expect(page.locator("img")).toHaveCount(0);
  await game.expectAccessible();
  for (const text of [page.url(), await page.content(), await stored(page), JSON.stringify(await game.call("replay"))]) {
    expect(text).not.toContain(KEY);
  }
});

for (const [fault, cause, breakIt] of [
  ["a bad key", "refused the key (HTTP 401): Wrong key [key]", (endpoint) => endpoint.script.push({ status: 401, body: { error: `Wrong key ${KEY}` } })],
  ["a dead endpoint", "the server down", (endpoint) => (endpoint.isDead = true)],
  ["a blocked preflight", "(CORS)", (endpoint) => (endpoint.allowsOrigin = false)],
]) {
  test(`${fault} stops the model with its cause, and the game goes on`, async ({ game, endpoint, allowed }) => {
    allowed.errors.push(BROWSER_REPORTS_A_FAILED_CALL);
    await setUp(game, endpoint);
    breakIt(endpoint);
    await game.button("Play").click();
    await expect(game.alert).toContainText(cause);
    expect(await game.actions()).toEqual([]);

    await game.button("Next day").click();
    Object.assign(endpoint, { isDead: false, allowsOrigin: true });
    await game.button("Step").click();
    await expect.poll(game.actions).toHaveLength(2);
  });
}

test("a wait is shown and can be called off", async ({ game, page, endpoint, allowed }) => {
  allowed.errors.push(BROWSER_REPORTS_A_FAILED_CALL);
  endpoint.script.push({ status: 429, body: { error: "try again in 100s" } });
  await setUp(game, endpoint);
  await game.button("Play").click();
  await expect(page.getByText("Trying again in 100 s.")).toBeVisible();
  await game.button("Pause").click();
  await expect(page.getByText("Trying again")).toBeHidden();
});

test("a reply that comes after a reset is dropped", async ({ game, endpoint }) => {
  let release;
  endpoint.script.push(new Promise((resolve) => (release = resolve)));
  await setUp(game, endpoint);
  await game.button("Play").click();
  await expect.poll(() => endpoint.calls.length).toBe(1);
  await game.call("reset", { task: "easy" });
  release(says('{"product_id": 0, "action_type": "discount", "discount_pct": 50}'));
  await game.button("Step").click();
  await expect.poll(game.actions).toEqual([{ action_type: "wait" }]);
});

test("the pipeline shows what was asked for beside what was played", async ({ game, page, endpoint }) => {
  endpoint.script.push(says("Order a lot."), says("hm"), says('{"action_type": "restock", "product_id": 0, "restock_quantity": 9999}'));
  await setUp(game, endpoint, [/^Pipeline/, /^Advice/]);
  await game.button("Step").click();
  const log = page.getByRole("group", { name: "The agent's moves" });
  for (const text of ["ExecutorOrder 9999", "The guardrails changed it", "Not played: the reply held no JSON", "AnalystOrder a lot."]) {
    await expect(log).toContainText(text);
  }
  expect(endpoint.calls[0].body.messages[1].content).toContain("A simple rule would play");
});

test("the key is stored only when asked, and is cleared with its origin", async ({ game, page, endpoint }) => {
  await setUp(game, endpoint, [/^Remember the key/]);
  await game.reload();
  await game.open("#agent=llm");
  await game.button("Model settings").click();
  await expect(page.getByLabel("API key")).toHaveValue(KEY);
  expect(endpoint.calls).toEqual([]);
  await game.button("Test the connection").click();
  await expect(page.getByText("The model answered.")).toBeVisible();
  await game.expectAccessible();

  await page.getByLabel("Base URL").fill(`${endpoint.origin}/other/v1`);
  await expect(page.getByLabel("API key")).toHaveValue(KEY);
  await page.getByLabel("Provider").selectOption("Groq");
  await expect(page.getByLabel("API key")).toHaveValue("");
  await expect.poll(() => stored(page)).not.toContain(KEY);
});

test("a model can race and be compared", { tag: "@main-path" }, async ({ game, page, endpoint, allowed }) => {
  allowed.errors.push(BROWSER_REPORTS_A_FAILED_CALL);
  const { episodes } = JSON.parse(native(["eval", "--task", "expert", "--agent", "wait", "--seeds", "0,1,789", "--json"])).results[0];
  await setUp(game, endpoint);
  await game.button("Race").click();
  await game.button("Add Language model").click();
  await game.button("Let them finish").click();
  await expect(page.getByRole("list", { name: "Race" })).toContainText(`test-model $${episodes[2].profit.toFixed(2)}`);

  endpoint.calls.length = 0;
  endpoint.script.push(...Array(episodes[0].steps).fill(WAITS), { status: 402, body: { error: "No credit" } });
  await game.button("Compare").click();
  await page.getByRole("checkbox", { name: "Language model" }).check();
  await page.getByLabel(/^Seeds/).fill("0..2");
  await game.button("Start").click();
  await expect(game.alert).toContainText("No credit");
  await game.button("Start").click();
  await expect(page.getByRole("row", { name: "llm (test-model) − Idle $0.00 ($0.00 to $0.00)" })).toBeVisible();
  expect(endpoint.calls).toHaveLength(episodes[0].steps + 1 + episodes[1].steps);
});

test("a base URL without its scheme is refused in the form, and is never replaced", async ({ game, page }) => {
  await game.open("#agent=llm");
  const url = page.getByLabel("Base URL");
  for (const [typed, kept] of [["localhost:11434/v1", "localhost:11434/v1"], [KEY, ""]]) {
    await game.button("Model settings").click();
    await url.fill(typed);
    await game.button("Done").click();
    await expect(game.alert).toContainText("must begin with https:// or http://");
    await expect(url).toBeFocused();
    await game.expectAccessible();
    await game.reload();
    await game.button("Model settings").click();
    await expect(url).toHaveValue(kept);
    await page.keyboard.press("Escape");
  }
  expect(await stored(page)).not.toContain(KEY);
});

test("the form warns of a Hugging Face token that goes elsewhere, and knows Azure's address", async ({ game, page }) => {
  await game.open("#agent=llm");
  await game.button("Model settings").click();
  await page.getByLabel("API key").fill("hf_0123456789");
  await expect(page.getByText("which is not Hugging Face")).toBeVisible();
  await page.getByLabel("Base URL").fill("https://models.test/openai/deployments/m?api-version=2024-10-21");
  await expect(game.alert).toContainText("/openai/v1");
});

test("the log says how a request had to change", async ({ game, page, endpoint, allowed }) => {
  allowed.errors.push(BROWSER_REPORTS_A_FAILED_CALL);
  endpoint.script.push({ status: 400, body: { error: "max_tokens is too large: 4096. The limit is 2048." } });
  await setUp(game, endpoint);
  await game.button("Step").click();
  await expect(page.locator(".log")).toContainText("The endpoint refused the token cap, so it is lowered to 2048.");
  expect(endpoint.calls[1].body.max_tokens).toBe(2048);
});

test("the log shows which of many orders the guardrails cut", async ({ game, page, endpoint }) => {
  const order = (product_id, reorder_qty) => ({ action_type: "reorder", product_id, reorder_qty });
  const cut = (product_id) => ({ action_type: "discount", product_id, discount_pct: 10 });
  endpoint.script.push(says("Order a lot."), says(JSON.stringify({ actions: [order("P01", 400), ...["P02", "P03", "P04", "P05"].map(cut)] })));
  await setUp(game, endpoint, [/^Pipeline/], "perishables/medium");
  await game.button("Step").click();
  await expect(page.locator(".stages")).toContainText("GuardrailChanged");
  const [{ actions }] = await game.actions();
  await expect(page.locator(".correction")).toHaveText(new RegExp(`^Order 400 × (.+) → Order ${actions[0].reorder_qty} × \\1$`));
});

test("taking over before the executor has answered keeps the analyst's tokens, and Hand back", async ({ game, page, endpoint }) => {
  endpoint.script.push(says("Wait."), new Promise(() => {}));
  await setUp(game, endpoint, [/^Pipeline/]);
  await game.button("Play").click();
  await expect.poll(() => endpoint.calls.length).toBe(2);
  await game.button("Pause").click();
  await expect(page.locator(".log")).toContainText("This game: 100 tokens in, 7 out");
  await game.button("Take over").click();
  await game.button("Hand back").click();
  await expect.poll(game.actions).not.toEqual([]);
});

test("a model that stops in a race has no score, and its cause covers nothing", async ({ game, page, endpoint, allowed }) => {
  allowed.errors.push(BROWSER_REPORTS_A_FAILED_CALL);
  endpoint.script.push(WAITS, WAITS, { status: 402, body: { error: "No credit" } });
  await setUp(game, endpoint);
  for (const name of ["Race", "Add Language model", "Add Idle", "Race me, move by move"]) await game.button(name).click();
  await game.wait(3);
  await expect(game.alert).toContainText(/^test-model stopped on day 3, and has no score\..*No credit$/);
  const standings = page.getByRole("list", { name: "Race" });
  await expect(standings.getByRole("listitem").nth(1)).toHaveText("test-model no score Try again");
  const [list, cause] = [await standings.boundingBox(), await game.alert.boundingBox()];
  expect(cause.y).toBeGreaterThanOrEqual(list.y + list.height);
  await game.expectAccessible();
  await game.playOut(() => game.wait(1));
  await expect(page.locator(".race-result")).toHaveText(/^The race is a tie: You and Idle each have .*Only finished games count\.$/);
});
