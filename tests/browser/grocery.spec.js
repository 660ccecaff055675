import { readFileSync, writeFileSync } from "node:fs";
import { centreOf, dollars, expect, expectFitsAPhone, finger, inRepository, native, PHONE, tabTo, test, WAIT } from "./fixtures.js";

// In the official month, Bananas and Berries begin at the entrance, Milk in the aisle, and Eggs at the back.
const MONTH = "#task=grocery/month";
const [MILK, BANANAS, EGGS] = [1, 2, 3];
const BAKERY = JSON.parse(readFileSync(inRepository("examples/scenarios/bakery.json"), "utf8"));

const named = (page, name) => page.getByRole("button", { name });
const planOf = (page) => page.getByRole("region", { name: "Today's plan" }).getByRole("listitem");
const firstDay = async (game) => (await game.actions())[0].actions;
const place = (product_id, target_zone) => ({ action_type: "place", product_id, target_zone });

/** Runs week after week, and stops the rules when the page says that the end is near. */
async function runToTheEnd(game, press) {
  while ((await game.observation()).steps_remaining > 0) {
    const { length } = await game.actions();
    if (await game.button("Stop those rules").isVisible()) await press(game.button("Stop those rules"));
    await press(game.button("Run a week"));
    await expect.poll(async () => (await game.actions()).length).toBeGreaterThan(length);
  }
  expect(await game.actions()).toHaveLength(28);
}

test("a month by mouse, with its accounts, its review and its sales", async ({ game, page }, info) => {
  await game.open(MONTH);
  expect(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight)).toBe(true);
  await game.button("Give every product a rule").click();
  await game.card(MILK).dragTo(game.card(BANANAS), { steps: 4 });
  await game.card(EGGS).click();
  await named(page, /^4 days/).click();
  await game.button("Price").click();
  await named(page, /^Higher \$/).click();
  await expect(page.getByText(/Estimate from your sales: \d+.–.\d+ wanted on an average day/)).toBeVisible();
  await game.expectAccessible();
  await game.button("Close").click();
  await game.expectAccessible();
  await runToTheEnd(game, (button) => button.click());

  const decisions = (await firstDay(game)).filter(({ action_type }) => action_type !== "set_rule");
  expect(decisions).toEqual([
    place(MILK, 1),
    place(BANANAS, 2),
    { action_type: "restock", product_id: EGGS, restock_quantity: expect.any(Number) },
    { action_type: "set_price", product_id: EGGS, price: 4.3 },
  ]);
  const amounts = await page.locator(".accounts dd").allInnerTexts();
  const cents = amounts.map((text) => Number(text.replace("−", "-").replace(/[$,.\s]/g, "")));
  expect(amounts.at(-1).trim()).toBe(dollars((await game.observation()).cumulative_profit));
  expect(cents.pop()).toBe(cents.reduce((sum, line) => sum + line));
  await expect(page.getByRole("img", { name: /^True demand/ })).toHaveCount(8);
  await game.expectAccessible();

  await game.button("Share").click();
  writeFileSync(info.outputPath("replay.json"), JSON.stringify(await game.call("replay")));
  expect(String(await game.download("Sales as CSV"))).toBe(native(["export", info.outputPath("replay.json")]));
  await page.keyboard.press("Escape");
  await game.button("Review").click();
  await expect(page.getByText("A strong player would expect")).toBeVisible({ timeout: 60_000 });
  await page.locator(".costliest button").first().click();
  await expect(page.locator(".remarks")).toContainText(/was better by \$\d/);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a month by touch, with no typing", async ({ game, page }) => {
    await game.open(MONTH);
    await expectFitsAPhone(page);
    await game.button("Give every product a rule").tap();
    const touch = await finger(page);
    const [from, to] = [await centreOf(game.card(MILK)), await centreOf(game.card(BANANAS))];
    await touch.down(from);
    await expect(page.locator(".ghost")).toBeVisible();
    await touch.slide(from, to);
    await touch.up();
    await expect(game.zone(1).locator(`[data-product="${MILK}"]`)).toBeVisible();

    await game.card(EGGS).tap();
    for (const [tab, control] of [["Order", "More: Units to order"], ["Rule", "Less: Reorder point"], ["Price", "More: Price"], ["Move", /^Swap with Bread/]]) {
      await game.button(tab).tap();
      await named(page, control).tap();
      await expectFitsAPhone(page);
    }
    await game.expectAccessible();
    await game.button("Close").tap();
    await expect(page.locator(".street")).toBeInViewport({ ratio: 1 });
    await runToTheEnd(game, (button) => page.waitForTimeout(450).then(() => button.tap()));
    const aboutEggs = (await firstDay(game)).filter(({ product_id }) => product_id === EGGS);
    expect(aboutEggs.map(({ action_type }) => action_type)).toEqual(["restock", "set_rule", "set_price", "place"]);
    await expect(game.button("Play again")).toBeInViewport();
    await expectFitsAPhone(page);
    await game.expectAccessible();
  });
});

test("a month by keyboard alone", async ({ game, page }) => {
  const press = async (target) => {
    await tabTo(page, target);
    await page.keyboard.press("Enter");
  };
  await game.open(MONTH);
  await press(game.card(MILK));
  await tabTo(page, page.getByRole("spinbutton", { name: "Units to order" }));
  await page.keyboard.type("40");
  await tabTo(page, game.button("Move"), "Shift+Tab");
  await page.keyboard.press("Enter");
  await press(game.button("Move to the back"));
  await page.keyboard.press("Escape");
  await expect(game.card(MILK)).toBeFocused();
  await press(game.button("Give every product a rule"));
  await runToTheEnd(game, press);
  expect(await firstDay(game)).toEqual(expect.arrayContaining([{ action_type: "restock", product_id: MILK, restock_quantity: 40 }, place(MILK, 3)]));
  await expect(page.locator("#verdict")).toBeFocused();
});

test("the plan outlives a reload, says when it costs too much, and gives back both halves of a swap", async ({ game, page }) => {
  await game.open(MONTH);
  await game.card(EGGS).dragTo(game.card(BANANAS), { steps: 4 });
  await game.card(MILK).click();
  await page.getByRole("spinbutton", { name: "Units to order" }).fill("9000");
  await game.reload();
  await expect(planOf(page)).toHaveText(["Order 9000 × Milk", "Move Bananas to the back", "Move Eggs to the entrance"]);
  await expect(page.locator(".plan .caution")).toContainText("and the shop has $1,500.00");
  await game.button("Run a week").click();
  expect(await game.actions()).toEqual([]);
  await game.button("Take back: Move Bananas to the back").click();
  await expect(planOf(page)).toHaveText(["Order 9000 × Milk"]);
  await game.button("Hint").click();
  await game.button("Back to my plan").click();
  await expect(planOf(page)).toHaveText(["Order 9000 × Milk"]);
});

test("a double click takes back one decision or runs one week, and Undo brings a day's plan back", async ({ game, page }) => {
  await game.open(MONTH);
  await game.button("Give every product a rule").click();
  await named(page, /^Take back: Refill Milk/).dblclick();
  await expect(planOf(page)).toHaveCount(7);
  await game.button("Next day").click();
  await expect(planOf(page)).toHaveCount(0);
  await game.button("Undo").click();
  await expect(planOf(page)).toHaveCount(7);
  await game.button("Run a week").dblclick();
  await expect(page.getByText("Profit in 7 days")).toBeVisible();
  expect(await game.actions()).toHaveLength(7);
});

test("a week stops for news, which then shows in the street, and a shop offers only its own levers", { tag: "@main-path" }, async ({ game, page }) => {
  await game.open();
  await game.call("reset", { scenario: { ...BAKERY, news: [{ kind: "heat_wave", first_day: 6, low: 2 }] } });
  await game.button("Run a week").click();
  await expect(page.getByText("Stopped for news. Heat wave on day 6. Demand for everything rises by 100%. Profit in 2 days: ")).toBeVisible();
  expect(await game.actions()).toHaveLength(2);
  for (let day = 3; day < 6; day++) await game.call("step", WAIT);
  await expect(page.locator(".street")).toHaveAttribute("data-weather", "heat");
  await game.card(0).click();
  await expect(page.locator(".tabs button")).toHaveText(["Order", "Rule", "Price"]);
  await expect(page.locator("[data-zone]")).toHaveCount(0);
  expect(await page.locator("body").innerText()).toMatch(/^[^$]*€[^$]*$/);
});

test("the editor makes a grocery from a spreadsheet, and names a fault in its own words", async ({ game, page }) => {
  await game.open("#open=editor");
  await page.getByLabel("Rules").selectOption("grocery");
  await page.getByText("Paste cells from a spreadsheet").click();
  await page.getByLabel("Cells").fill("Item\tCost\tPrice\tStock\tDaily sales\tShelf life\nBuns\t1\t3\t0\t25\t1\nJam\t2\t5\t30\t4\t");
  await game.button("Use these cells").click();
  await game.button("Use these columns").click();
  await page.getByLabel("Daily demand of product 2").fill("lots");
  await expect(page.getByText(/^To correct: product 2.*Daily demand must be/)).toBeVisible();
  await page.getByLabel("Daily demand of product 2").fill("6");
  await page.getByLabel("Has zones").uncheck();
  await page.getByText("Weekdays and events").click();
  await page.getByLabel("Saturday").fill("1,5");
  await game.button("Add an event").click();
  await game.expectAccessible();
  await game.button("Play this store").click();
  const { scenario } = await game.call("replay");
  expect(scenario).toMatchObject({ sim: "grocery", levers: ["restock", "price"], weekdays: [1, 1, 1, 1, 1, 1.5, 1], news: [{ kind: "street_fair" }] });
  expect(scenario.products).toMatchObject([{ shelf_life: 1, demand: { mean: 25, hidden: true } }, { shelf_life: null, demand: { mean: 6 } }]);
});

test("the planner and the oracle play the same games in wasm as natively", async ({ game }) => {
  await game.open(MONTH);
  const expected = JSON.parse(native(["eval", "--task", "grocery/month", "--agent", "planner,oracle", "--seeds", "7", "--budget", "16", "--json"]));
  expect(await game.call("evaluate", { task: "grocery/month", agent: "planner,oracle", seeds: "7", budget: 16 })).toEqual(expected);
});

test("Run a week ends the rules whose orders would be left after the last day", async ({ game }) => {
  await game.open(MONTH);
  await game.button("Give every product a rule").click();
  while ((await game.observation()).steps_remaining > 0) await game.button("Run a week").click();
  const { inventory } = await game.observation();
  expect(inventory.filter((it) => it.restock_lead_time > 0 && it.units_ordered > 0)).toEqual([]);
  expect((await game.actions()).flatMap((it) => it.actions ?? []).filter((it) => it.action_type === "set_rule" && it.order_up_to === null).length).toBeGreaterThan(3);
});

test("a hint that is declined leaves the plan as it was", async ({ game, page }) => {
  await game.open(MONTH);
  for (const count of [0, 8]) {
    if (count) await game.button("Give every product a rule").click();
    await game.button("Hint").click();
    await game.button("No, thanks").click();
    await expect(planOf(page)).toHaveCount(count);
  }
});
