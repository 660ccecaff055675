import { says, test } from "./endpoint.js";
import { dollars, expect, expectFitsAPhone, native, nativeRun, PHONE, sisterTasks } from "./fixtures.js";

const movesOf = (agent, task) => nativeRun(task, agent).map(({ action }) => action);
const resultInWords = (task, { score, profit }) => (nativeRun(task, "wait", "[END]")[0].profit_target ? dollars(profit) : score.toFixed(3));
const solverRoute = (task) => movesOf("planner", task).map(({ action }) => action);

for (const [size, device] of [["desktop", {}], ["phone", PHONE]]) {
  test.describe(`on a ${size}`, () => {
    test.use(device);
    const press = (target) => (size === "phone" ? target.tap() : target.click());

    async function choose(game, simulator, task) {
      await game.open();
      await game.openPicker();
      await press(game.page.getByRole("group", { name: "Simulators" }).getByRole("button", { name: simulator }));
      await press(game.page.locator(".task", { hasText: task }));
    }

    async function expectSound(game) {
      await game.expectAccessible();
      if (size === "phone") await expectFitsAPhone(game.page);
    }

    test("perishables is played to its end through its own controls", async ({ game, page }) => {
      await choose(game, "Perishables", "Five products");
      const { name } = (await game.observation()).products[1];
      await page.getByRole("spinbutton", { name: `Order of ${name}` }).fill("99999");
      await expect(page.getByText("of the budget is left")).toBeVisible();
      await page.getByRole("spinbutton", { name: `Order of ${name}` }).fill("7");
      await press(game.button(`More: Order of ${name}`));
      await page.getByLabel(`Discount on ${name}`).selectOption("30");
      await press(game.button(`Throw out the oldest ${name}`));
      await expectSound(game);
      await press(game.button("Next day"));
      expect((await game.actions())[0].actions).toEqual([
        { action_type: "remove", product_id: "P02" },
        { action_type: "reorder", product_id: "P02", reorder_qty: 8 },
        { action_type: "discount", product_id: "P02", discount_pct: 30 },
      ]);
      await game.playOut(async () => {
        await press(game.button("Fill to the estimate"));
        await press(game.button("Next day"));
      });
      await expect(page.locator("#verdict")).toHaveText("Target reached");
      await expectSound(game);
      await game.call("reset", { task: "perishables/hard" });
      await expect(page.locator("[data-product]")).toHaveCount(20);
      await expectSound(game);
    });

    test("the supply chain is played to its end through its own controls", async ({ game, page }) => {
      await choose(game, "Supply chain", "Shipping crisis");
      await page.getByRole("spinbutton", { name: "By ship" }).fill("9");
      await press(game.button("More: By air"));
      for (const name of ["By air", "By ship"]) {
        const lane = page.getByRole("list", { name });
        const [room, vehicle] = [await lane.boundingBox(), await lane.getByRole("listitem").filter({ hasText: "today" }).boundingBox()];
        expect(vehicle.height, `${name} keeps today's order in its lane`).toBeLessThanOrEqual(room.height);
      }
      await press(game.button("Next day"));
      await expect(page.getByRole("list", { name: "By ship" })).toContainText("9 in 3 days");
      await expectSound(game);
      await game.playOut(() => press(game.button("Next day")));
      expect((await game.actions()).at(-1).orders.map((order) => [order.quantity, order.expedite_shipping])).toEqual([[1, true], [9, false]]);
      await expectSound(game);
    });

    test("strategy is played to its end through its own controls", async ({ game, page }) => {
      await choose(game, "Business strategy", "Survive");
      await press(game.button("More: Amount in thousands of dollars"));
      const launch = page.getByRole("button", { name: /^Launch a product/ });
      await expect(launch).toContainText("Costs +$3,000");
      await press(launch);
      await expectSound(game);
      await game.playOut(() => press(game.button("Next quarter")));
      expect((await game.actions()).slice(0, 2)).toEqual([{ action: "launch_product", amount: 6000 }, { action: "wait", amount: 0 }]);
      await expect(page.getByText((await game.observation()).final_summary)).toBeVisible();
      await expectSound(game);
    });

    test("the warehouse is played to its end through its own controls", async ({ game, page }) => {
      await choose(game, "Warehouse robot", "Gauntlet");
      await press(game.button("Hint"));
      await expect.poll(async () => (await page.locator(".route polyline").getAttribute("points")).split(" ").length).toBeGreaterThan(20);
      await expectSound(game);
      const controls = {
        turn_left: ["Turn left", "ArrowLeft"], turn_right: ["Turn right", "ArrowRight"], move_forward: ["Forward", "ArrowUp"],
        scan_bin: ["Scan", "s"], pick_item: ["Pick", "p"], pack_item: ["Pack", "k"], recharge: ["Recharge", "c"], rest: ["Rest", "r"],
      };
      await page.keyboard.press("Escape");
      const route = solverRoute("warehouse/gauntlet").map((action) => controls[action]);
      await game.playOut(() => (size === "phone" ? press(game.button(route.shift()[0])) : page.keyboard.press(route.shift()[1])));
      await expect(page.locator(".figure")).toHaveText("1.000");
      await expectSound(game);
    });
  });
}

test("tapping a bin and then the table does a whole order", { tag: "@main-path" }, async ({ game, page }) => {
  await game.open("#task=warehouse/easy_single_pick");
  const cell = ([column, row]) => page.locator(`[data-cell="${7 * row + column}"]`);
  await game.playOut(async () => {
    const { bins, carrying, packing_station } = await game.observation();
    await cell(carrying.length ? packing_station : bins[0].position).click();
  });
  await expect(page.locator("#verdict")).toHaveText("Target reached");
});

/** Answers with the slips that models make. Any other task is answered with the heuristic's move. */
const LOOSE_ANSWERS = {
  "perishables/easy": { actions: [{ action_type: "Discount", product_id: "P01", discount_pct: "20%" }] },
  "supply/easy": { orders: [{ quantity: "5", expedite_shipping: "true" }] },
  "strategy/survive": { action: "cut_costs", amount: "$2,000" },
  "warehouse/easy_single_pick": { action: "turn_left", why: "to see" },
};

for (const task of sisterTasks()) {
  test(`${task}: a model, a bot, a race, the review, a link and class results all work`, async ({ game, page, endpoint }) => {
    const answer = LOOSE_ANSWERS[task] ?? movesOf("heuristic", task)[0];
    endpoint.script.push(says(JSON.stringify(answer)));
    await game.open(`#task=${task}&agent=llm`);
    await game.button("Model settings").click();
    await page.getByLabel("Base URL").fill(endpoint.origin);
    await page.getByLabel("Model", { exact: true }).fill("m");
    await game.button("Done").click();
    await game.button("Step").click();
    await expect.poll(game.actions).toHaveLength(1);
    expect(endpoint.calls).toHaveLength(1);

    await game.button("Race").click();
    await game.button("Add Planner").click();
    await game.button("Let them finish").click();
    await page.getByLabel("Who plays").selectOption("heuristic");
    await page.getByLabel("Speed").selectOption("Flat out");
    await game.button("Play").click();
    await game.button("Review").click();
    await expect(page.locator(".review .sum")).toBeVisible();
    await game.expectAccessible();
    const planner = JSON.parse(native(["eval", "--task", task, "--agent", "planner", "--seeds", "official", "--json"]));
    expect(await game.call("evaluate", { task, agent: "planner", seeds: "official" })).toEqual(planner);
    await expect(page.getByRole("list", { name: "Race" })).toContainText(`Planner ${resultInWords(task, planner.results[0].episodes[0])}`);

    await game.button("Share").click();
    await page.getByLabel(/^Your name/).fill("A");
    const link = await page.getByLabel("Result link", { exact: true }).inputValue();
    await game.button("Class results").click();
    await page.getByLabel(/^Paste any text/).fill(link);
    await expect(page.getByRole("group", { name: "Standings" })).toContainText(resultInWords(task, JSON.parse(native(["replay", link, "--json"]))));
  });
}

test("removing a product's only lot leaves it below the estimate", async ({ game, page }) => {
  await game.open("#task=perishables/medium");
  const plan = page.getByRole("region", { name: "Today's plan" });
  await expect(plan).toContainText("leaves 0 products below");
  await game.button(`Throw out the oldest ${(await game.observation()).products[0].name}`).click();
  await expect(plan).toContainText("leaves 1 product below");
});

for (const [task, idle, next] of [
  ["perishables/medium", { actions: [] }, "Next day"],
  ["supply/hard", { orders: [] }, "Next day"],
  ["strategy/grow_market_share", { action: "wait" }, "Next quarter"],
]) {
  test(`${task}: a hint fills in the board`, async ({ game }) => {
    await game.open(`#task=${task}`);
    for (let step = 0; step < 5; step++) await game.call("step", idle);
    const hinted = await game.call("hint");
    await game.button("Hint").click();
    await expect(game.page.getByText("It is filled in on the board")).toBeVisible();
    await game.page.keyboard.press("Escape");
    await game.button(next).click();
    const actions = await game.actions();
    expect(actions.at(-1)).toEqual(hinted);
    expect(hinted).not.toEqual(actions[0]);
  });
}

test("a hint shows in the rows, and the plan that it replaced can be brought back", async ({ game, page }) => {
  await game.open("#task=perishables/medium");
  for (let day = 0; day < 5; day++) await game.call("step", { actions: [] });
  const [{ products }, { actions }] = [await game.observation(), await game.call("hint")];
  const orderOf = ({ name }) => page.getByRole("spinbutton", { name: `Order of ${name}` });
  await orderOf(products[0]).fill("1");
  await game.button("Hint").click();
  for (const product of products) {
    const order = actions.find((action) => action.product_id === product.product_id && action.reorder_qty);
    await expect(orderOf(product)).toHaveValue(String(order?.reorder_qty ?? 0));
  }
  await page.keyboard.press("Escape");
  await game.button("Back to my plan").click();
  await expect(orderOf(products[0])).toHaveValue("1");
  await expect(orderOf(products[1])).toHaveValue("0");
});

test("a hinted discount between the usual steps shows in its row", async ({ game, page }) => {
  await game.open("#task=perishables/medium&seed=0");
  await game.call("step", await game.call("hint"));
  const { product_id } = (await game.call("hint")).actions.find((action) => action.discount_pct === 15);
  const { name } = (await game.observation()).products.find((product) => product.product_id === product_id);
  await game.button("Hint").click();
  await expect(page.getByLabel(`Discount on ${name}`)).toHaveValue("15");
  await game.button("Clear").click();
  await expect(page.getByLabel(`Discount on ${name}`)).toHaveValue("0");
});
