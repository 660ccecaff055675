import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";
import { expect, inRepository, native, test } from "./fixtures.js";

for (const name of readdirSync(inRepository("tests/golden"))) {
  test(`${name} plays the same natively and in the browser`, { tag: /hard|market|gauntlet|scale/.test(name) ? "@main-path" : [] }, async ({ game }) => {
    const replay = JSON.parse(readFileSync(inRepository("tests/golden", name), "utf8"));
    const { task, seed, scenario, actions } = replay;
    const scenarioFile = test.info().outputPath("scenario.json");
    if (scenario) writeFileSync(scenarioFile, JSON.stringify(scenario));
    const target = scenario ? ["--scenario", scenarioFile] : ["--task", task];
    const input = actions.map((action) => `${JSON.stringify(action)}\n`).join("");
    const piped = native(["pipe", ...target, "--seed", String(seed)], input).trim().split("\n").map((line) => JSON.parse(line));

    await game.open();
    const played = await game.page.evaluate(
      ([start, actions]) => JSON.stringify([storeManager.reset(start), ...actions.map((action) => storeManager.step(action))]),
      [scenario ? { scenario, seed } : { task, seed }, actions],
    );
    expect(JSON.parse(played)).toEqual(piped);
    const fitsSchema = new Ajv({ validateFormats: false }).compile(JSON.parse(native(["schema", ...target])).observation);
    expect(piped.flatMap(({ observation }) => (fitsSchema(observation) ? [] : fitsSchema.errors))).toEqual([]);
    expect(await game.call("replay")).toEqual(replay);
    await game.call("reset", { task: "easy", seed: 1 });
    expect((await game.call("load", replay)).observation).toEqual(piped.at(-1).observation);
  });
}

test("tasks() is the command's list", async ({ game }) => {
  await game.open();
  expect(await game.call("tasks")).toEqual(JSON.parse(native(["tasks", "--json"])));
});

test("a task can be named with its version, in the address and in every call", async ({ game, page }) => {
  await game.open("#task=store/easy@1&seed=7");
  await expect(page).toHaveURL(/#task=store\/easy&seed=7$/);
  await game.wait(2);
  await game.open("#task=easy@1&seed=7&theme=dark");
  await game.reload();
  expect(await game.call("replay")).toMatchObject({ task: "store/easy", version: 1, actions: { length: 2 } });

  expect(await game.call("reset", { task: "supply/hard@1" })).toEqual(await game.call("reset", { task: "supply/hard" }));
  const evaluate = (task) => game.call("evaluate", { task, agent: "wait", seeds: "0..2" });
  expect(await evaluate("store/easy@1")).toEqual(await evaluate("easy"));
  await expect(game.call("reset", { task: "easy@2" })).rejects.toThrow("version 2 of store/easy needs a newer Store Manager");
});

test("a refused action is shown, and changes nothing", async ({ game }) => {
  await game.open();
  const before = await game.observation();
  const error = "Zone 1 is at capacity";
  const result = await game.call("step", { action_type: "place", product_id: 2, target_zone: 1 });
  expect(result).toEqual({ observation: { ...before, error }, reward: 0, done: false });
  await expect(game.alert).toHaveText(error);
  await game.expectAccessible();
});

test("the address chooses the game, also while the page is open", async ({ game, page }) => {
  await game.open("#task=store/hard&seed=7");
  expect(await game.call("replay")).toMatchObject({ task: "store/hard", seed: 7 });
  await game.open("#task=medium&theme=dark");
  await expect(page).toHaveURL(/#task=store\/medium&seed=200&theme=dark$/);
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
});
