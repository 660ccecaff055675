// A model's log: saved from Watch, played back, raced and embedded.
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { KEY, says, setUp, test } from "./endpoint.js";
import { agentMoves, expect, expectFitsAPhone, native, PHONE, WAIT } from "./fixtures.js";
import { dist, serveSite, tempFolder } from "./server.js";

const MARKUP = "<img src=x onerror=alert(1)><b>bold</b>";

const inFolder = (work) => work(tempFolder());

/** A bot's log from the command line, with a thought added to each step. */
function logOf(agent, task = "store/expert", seed = "5") {
  const log = inFolder((folder) => {
    native(["run", "--task", task, "--seed", seed, "--agent", agent, "--log", folder]);
    return JSON.parse(readFileSync(join(folder, readdirSync(folder)[0]), "utf8"));
  });
  for (const step of log.steps) step.exchanges = [{ role: "player", reasoning: `${agent} thinks on day ${step.step}.` }];
  return log;
}

const asFile = (log) => ({ name: "my log.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(log)) });
const openLog = (page, log) => page.getByLabel("Open a log").setInputFiles(asFile(log));

test("Watch shows reasoning and notes, and saves a log that the program replays", async ({ game, page, endpoint }) => {
  const order = { action_type: "restock", product_id: 0, restock_quantity: 3 };
  endpoint.script.push(says(JSON.stringify({ ...order, notes: "Testing an order of 3." }), { reasoning: `Stock is low. ${KEY}` }));
  await setUp(game, endpoint, [/^Notes/]);
  await game.button("Model settings").click();
  await page.getByText("Prompt and limits").click();
  await page.getByLabel("Temperature").fill("0.7");
  await page.getByLabel("More request fields").fill('{"top_p": 0.9');
  await expect(page.getByText("The request must be a JSON object")).toBeVisible();
  await page.getByLabel("More request fields").fill('{"top_p": 0.9}');
  await game.button("Done").click();
  for (const days of [1, 2]) {
    await game.button("Step").click();
    await expect.poll(game.actions).toHaveLength(days);
  }
  await expect(agentMoves(page).locator(".thought")).toHaveText(["ReasoningStock is low. [key]", "NotesTesting an order of 3."]);
  expect(endpoint.calls[1].body).toMatchObject({ temperature: 0.7, top_p: 0.9 });
  expect(endpoint.calls[1].body.messages[1].content).toContain('Your notebook: "Testing an order of 3."');

  await game.reload();
  await expect(game.button("Save log")).toBeVisible();
  const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss().then(() => dialog.message()));
  await openLog(page, logOf("wait"));
  expect(await asked).toContain("is not saved");
  const text = (await game.download("Save log")).toString();
  expect(text).not.toContain(KEY);
  expect(JSON.parse(text)).toMatchObject({
    format: 1,
    settings: { model: "test-model", llm: { temperature: 0.7, request: { top_p: 0.9 }, style: { notes: true } } },
    usage: { prompt_tokens: 200 },
    steps: [{ action: order, exchanges: [{ reasoning: "Stock is low. [key]" }] }, { action: WAIT, notes: "Testing an order of 3." }],
  });
  const replayed = inFolder((folder) => {
    writeFileSync(join(folder, "log.json"), text);
    return JSON.parse(native(["replay", "--json", join(folder, "log.json")]));
  });
  expect(replayed.profit).toBe((await game.observation()).cumulative_profit);

  await openLog(page, JSON.parse(text));
  await expect(agentMoves(page)).toContainText("The log ends here");
  await expect(agentMoves(page)).toContainText("Stock is low.");
  expect(endpoint.calls).toHaveLength(2);
});

test("a log plays back with each move's price, and its text stays text", async ({ game, page }) => {
  const log = logOf("random");
  log.agent = MARKUP;
  Object.assign(log.steps[0], { notes: MARKUP, guardrail: { asked: MARKUP, cause: MARKUP } });
  Object.assign(log.steps[0].exchanges[0], { role: MARKUP, prompt: MARKUP, reasoning: MARKUP, reply: MARKUP, fault: MARKUP });
  await game.open();
  await game.openPicker();
  await page.getByLabel("Open a scenario or replay").setInputFiles(asFile(log));
  await page.getByLabel("Speed").selectOption("Flat out");
  await expect(page.locator("#verdict")).toBeVisible();
  expect(await game.call("replay")).toEqual(log.replay);

  const review = await game.call("review");
  await expect(agentMoves(page).locator(".badge")).toHaveText(review.steps.map(({ verdict }) => verdict).reverse());
  const worst = review.steps.reduce((a, b) => (b.loss > a.loss ? b : a));
  await expect(agentMoves(page).locator("li").nth(review.steps.length - worst.step)).toContainText(`lost $${worst.loss.toFixed(2)}`);

  await page.getByLabel("Moves of the log played").fill("1");
  await expect.poll(game.actions).toHaveLength(1);
  await expect(agentMoves(page).locator(".thought:not(.criticism) span")).toHaveText([MARKUP, MARKUP]);
  await expect(page.locator("img")).toHaveCount(0);
  await game.expectAccessible();
});

test("a log whose replay fails is refused, and the game on screen stays", async ({ game, page }) => {
  const log = logOf("heuristic");
  await game.open("#task=store/easy");
  await game.wait(2);
  await game.button("Watch").click();
  for (const [broken, cause] of [
    [{ ...log, replay: { ...log.replay, seed: 6 } }, "its replay: "],
    [{ ...log, steps: [{ step: 1, action: { action_type: "place" } }] }, "its step 1 is not that of its replay"],
    [log.replay, "it is not a log"],
  ]) {
    await openLog(page, broken);
    await expect(game.alert).toContainText(cause);
  }
  expect(await game.actions()).toEqual([WAIT, WAIT]);
});

test("two logs of one seed race, and a move of one's own joins the race", async ({ game, page }) => {
  await game.open();
  await game.button("Watch").click();
  await page.getByLabel("Speed").selectOption("Flat out");
  await openLog(page, logOf("wait"));
  await expect(page.locator("#verdict")).toBeVisible();
  await openLog(page, logOf("heuristic"));
  await expect(page.locator(".race-result")).toContainText("heuristic wins the race");

  await page.getByLabel("Moves of the log played").fill("2");
  await page.getByLabel("Who plays").selectOption("Log: heuristic");
  await expect(agentMoves(page).locator("li").first()).toContainText("heuristic thinks on day 2.");
  const { product_id } = (await game.observation()).inventory.find(({ is_active }) => is_active);
  await game.call("step", { action_type: "discount", product_id, discount_pct: 50 });
  await expect(page.getByRole("list", { name: "Race" }).locator("li > span:first-child")).toHaveText(["You", "wait", "heuristic"]);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("logs beside the page play from its address, also in an embed", async ({ page, allowed }) => {
    allowed.errors.push(/Failed to load resource/);
    const folder = inFolder((folder) => folder);
    cpSync(dist, folder, { recursive: true });
    mkdirSync(join(folder, "logs"));
    for (const agent of ["wait", "heuristic"]) writeFileSync(join(folder, `logs/${agent} & co.json`), JSON.stringify(logOf(agent, "grocery/newsvendor")));
    writeFileSync(join(folder, "logs/other.json"), JSON.stringify(logOf("wait")));
    const site = await serveSite({ folder });
    allowed.origins.push(new URL(site.url).origin);
    const settings = "log=logs/heuristic%20%26%20co.json&log=logs/wait%20%26%20co.json";

    await page.goto(`${site.url}#${settings}`);
    await expect(agentMoves(page)).toContainText("heuristic thinks on day 1.");
    await expect(page.getByRole("list", { name: "Race" }).locator("li")).toHaveCount(2);
    expect(page.url()).toBe(`${site.url}#${settings}`);
    await expectFitsAPhone(page);
    await page.getByRole("button", { name: "Share" }).click();
    await page.getByRole("button", { name: "Embed" }).click();
    const html = await page.getByLabel("HTML", { exact: true }).inputValue();

    for (const [address, cause] of [
      ["logs/absent.json", "HTTP 404"],
      [`${new URL(site.url).origin.replace("127.0.0.1", "localhost")}/logs/other.json`, "same site"],
      [`logs/other.json&${settings}`, "same task and seed"],
    ]) {
      await page.goto(`${site.url}#log=${address}`);
      await expect(page.getByRole("alert")).toContainText(cause);
    }

    writeFileSync(join(folder, "post.html"), html);
    await page.goto(`${site.url}post.html`);
    await expect(agentMoves(page.frameLocator("iframe"))).toContainText("heuristic thinks on day 1.");
    await expect(page.frameLocator("iframe").locator(".thought").first()).toBeInViewport();
    site.close();
  });
});
