// Receipts and end screens say what is so, and the next thing to do is in view.
import { dollars, expect, expectFitsAPhone, PHONE, test, WAIT } from "./fixtures.js";

const cents = (text) => Math.round(100 * Number(text.replace("−", "-").replace(/[^\d.-]/g, "")));
const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);
const amounts = async (cells) => (await cells.allTextContents()).map(cents);
const byShip = (quantity) => ({ orders: [{ product_id: "SKU-LAPTOP", quantity, expedite_shipping: false }] });

async function repeatToTheEnd(game, action) {
  await game.page.evaluate((action) => {
    for (let step = 0; step < 400 && !storeManager.step(action).done; step++);
  }, action);
  await expect(game.page.locator("#verdict")).toBeVisible();
}

async function followHints(game) {
  await game.playOut(async () => game.call("step", await game.call("hint")));
}

/** Plays the game out, checks each receipt's own sum, and gives the receipts' lines. */
async function collectReceipts(game, action) {
  const receipts = [];
  for (let done = false; !done; ) {
    ({ done } = await game.call("step", action));
    await expect(game.page.locator(".receipt h2")).toHaveText(new RegExp(` ${receipts.length + 1}$`));
    const lines = await amounts(game.page.locator(".receipt dd"));
    expect(sum(lines.slice(0, -1))).toBe(lines.at(-1));
    receipts.push(lines);
  }
  return receipts;
}

for (const task of ["store/easy", "store/market"]) {
  test(`the receipts of ${task} add up to its end screen`, async ({ game, page }) => {
    await game.open(`#task=${task}`);
    const receipts = await collectReceipts(game, WAIT);
    const totals = receipts[0].map((_, line) => sum(receipts.map((receipt) => receipt[line])));
    await expect(page.locator(".figure")).toHaveText(dollars((await game.observation()).cumulative_profit));
    expect(await amounts(page.locator(".end-card .bars dd").or(page.locator(".figure")))).toEqual([totals.at(-1), ...totals.slice(0, -1)]);
  });
}

test("the receipts and the marks of perishables add up to its end screen", async ({ game, page }) => {
  await game.open("#task=perishables/medium");
  const order = { action_type: "reorder", product_id: "P01", reorder_qty: 5 };
  const receipts = await collectReceipts(game, { actions: [order, { action_type: "discount", product_id: "P01", discount_pct: 15 }] });
  await expect(page.locator(".accounts")).toContainText(`Sales ${dollars(sum(receipts.map(([sales]) => sales)) / 100)},`);
  const parts = (await page.locator(".accounts dd").allTextContents()).map(parseFloat);
  await expect(page.locator(".figure")).toHaveText(sum(parts).toFixed(3));
});

test("a profit just short of the target is never printed as the target", async ({ game, page }) => {
  await game.open();
  const products = [{ name: "Tea", cost_price: 1, selling_price: 3, quantity: 10, holding_cost_rate: 0.0001 }];
  await game.call("reset", { scenario: { products, max_steps: 1, num_customers: 10, profit_target: 20 } });
  await game.wait(1);
  await expect(page.locator(".verdict")).toContainText(/Target missed\s*\$19.99\s*\$0.01 short of the \$20 target/);
  await expect(page.locator(".takings")).toContainText("$19.99 of $20");
});

test("an idle market ends with its days out of stock", async ({ game, page }) => {
  await game.open("#task=store/market");
  await repeatToTheEnd(game, WAIT);
  await expect(page.locator(".accounts")).toContainText(/Out of stock: \w+ for \d+ days, .* Every shelf was empty for \d+ days/);
});

test("a weak supply game is set beside the bots, and earns no trophy", async ({ game, page }) => {
  await game.open("#task=supply/medium");
  await game.call("step", byShip(50));
  await repeatToTheEnd(game, { orders: [] });
  const card = page.locator(".end-card");
  await expect(page.locator(".figure")).toHaveText("0.121");
  await expect(card.locator('[href="#art-trophy"]')).toHaveCount(0);
  const { results } = await game.call("evaluate", { task: "supply/medium", agent: "heuristic,planner", seeds: "42" });
  const [heuristic, planner] = results.map(({ score }) => score.mean.toFixed(3));
  await expect(card).toContainText(`Heuristic bot${heuristic}Planner bot${planner}`);
  await expect(card).toContainText(/This score is not profit.*Cash flow −\$/);
  await expect(page.locator(".receipt .total dt")).toHaveText("Cash flow");
  await game.expectAccessible();

  await game.button("Play again").click();
  await followHints(game);
  await expect(card.locator('[href="#art-trophy"]')).toHaveCount(1);
});

test("the menu, Next task and New seed start a game of Survive that can be won", async ({ game, page }) => {
  await game.open("#task=strategy/survive");
  expect(await game.call("replay")).toMatchObject({ seed: 42 });
  await game.open("#task=supply/hard");
  await repeatToTheEnd(game, { orders: [] });
  await game.button("Next task: Survive").click();
  expect(await game.call("replay")).toMatchObject({ task: "strategy/survive", seed: 43 });

  await game.call("reset", { task: "strategy/grow_market_share" });
  await game.openPicker();
  await page.locator(".task", { hasText: "Survive" }).click();
  await followHints(game);
  await expect(page.locator("#verdict")).toHaveText("Target reached");
  await expect(page.locator(".table")).not.toContainText(/decision: |poor/i);

  await game.button("New seed").click();
  const { seed } = await game.call("replay");
  const { results } = await game.call("evaluate", { task: "strategy/survive", agent: "heuristic", seeds: String(seed) });
  expect(results[0].success_rate).toBe(1);
});

test("a high score with a final loss says which condition was not met", async ({ game, page }) => {
  await game.open("#task=strategy/scale_profitably&agent=heuristic");
  await expect(page.locator(".goal")).toContainText("End in profit and score 0.95");
  await page.getByLabel("Speed").selectOption("Flat out");
  await expect(page.locator("#verdict")).toHaveText("Target missed");
  await expect(page.getByRole("list", { name: "Goal" }).getByRole("listitem")).toHaveText([
    "A score of at least 0.950: met. You scored 0.990.",
    /^A profit in quarter 12: not met\. Quarter 12 lost \$[\d,]+\.$/,
  ]);
  await game.expectAccessible();
});

test("a lost warehouse game gives its cause", async ({ game, page }) => {
  await game.open("#task=warehouse/budget_run");
  await expect(page.locator(".goal")).toContainText("Earn at least $15.");
  await repeatToTheEnd(game, { action: "wait" });
  await expect(page.getByRole("list", { name: "Goal" }).getByRole("listitem")).toHaveText([
    "Pack 2 items within 70 steps: not met. You packed 0. The steps ran out.",
    "Earn at least $15: not met. You earned $0.00.",
  ]);
});

test.describe("at 390×720", () => {
  test.use({ ...PHONE, viewport: { width: 390, height: 720 } });

  async function expectInView(page, target) {
    await expect(target).toBeInViewport({ ratio: 1 });
    const [box, dock] = [await target.boundingBox(), await page.locator(".dock").boundingBox()];
    expect(box.y + box.height).toBeLessThanOrEqual(dock.y);
  }

  test("winning Easy leaves Next task in view", async ({ game, page }) => {
    await game.open();
    await page.evaluate(() => scrollTo(0, 300));
    await followHints(game);
    await expect(page.locator("#verdict")).toHaveText("Target reached");
    await expectInView(page, game.button("Next task: Medium"));
    await expectFitsAPhone(page);
  });

  for (const [task, action] of [
    ["store/market", WAIT],
    ["supply/medium", byShip(3)],
    ["strategy/scale_profitably", { action: "expand_market", amount: 90_000 }],
    ["warehouse/gauntlet", { action: "wait" }],
  ]) {
    test(`a challenge on ${task} ends with its hand-in in view`, async ({ game, page }) => {
      await game.open(`#task=${task}`);
      await game.button("Share").tap();
      await game.button("Set a challenge").tap();
      const link = await page.getByLabel("Challenge link", { exact: true }).inputValue();
      await game.open(new URL(link).hash);
      await expect(page.locator(".goal")).toContainText("Challenge:");
      await repeatToTheEnd(game, action);
      await expectInView(page, page.getByLabel(/^Your name/));
      await expectInView(page, game.button("Play again"));
      await expectFitsAPhone(page);
    });
  }
});
