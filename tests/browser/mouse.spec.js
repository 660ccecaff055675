import { centreOf, dollars, expect, test, WAIT } from "./fixtures.js";

async function carry(game, id, zone) {
  const [from, to] = [await centreOf(game.card(id)), await centreOf(game.zone(zone))];
  await game.page.mouse.move(from.x, from.y);
  await game.page.mouse.down();
  await game.page.mouse.move(to.x, to.y, { steps: 5 });
}

test("a whole game by mouse", { tag: "@main-path" }, async ({ game, page }) => {
  await game.open();
  await expect(page.getByText("Make $120 of profit by the end of day 20.")).toBeVisible();
  await game.expectAccessible();

  await carry(game, 0, 3);
  await expect(game.zone(3)).toContainText(/Drop here: [\d.]+% → [\d.]+% of customers, for \$3.00/);
  await page.mouse.up();
  await expect(game.zone(3).locator('[data-product="0"]')).toBeVisible();

  await game.card(1).click();
  await page.getByLabel("Quantity").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("29");
  await game.button("More").click();
  await page.getByRole("button", { name: /^Order for/ }).click();
  await expect(game.card(1)).toContainText("+30");
  await page.getByRole("button", { name: /^10% off/ }).click();
  await expect(game.card(1).locator("s")).toBeVisible();
  await game.expectAccessible();
  await game.button("Next day").click();
  await game.button("Undo").click();
  expect(await game.actions()).toEqual([
    { action_type: "place", product_id: 0, target_zone: 3 },
    { action_type: "restock", product_id: 1, restock_quantity: 30 },
    { action_type: "discount", product_id: 1, discount_pct: 10 },
  ]);

  await game.playOut();
  const { cumulative_profit } = await game.observation();
  await expect(page.locator(".figure")).toHaveText(dollars(cumulative_profit));
  await expect(page.getByText("Where the money went")).toBeVisible();
  await game.expectAccessible();
  await game.button("Next task: Medium").click();
  expect(await game.call("replay")).toMatchObject({ task: "store/medium", seed: 200, actions: [] });
});

for (const title of ["Easy", "Medium", "Hard", "Expert"]) {
  test(`${title} can be chosen, played to its end and begun again`, async ({ game, page }) => {
    await game.open("#theme=dark");
    await game.openPicker();
    await page.getByLabel("Seed", { exact: true }).fill("7");
    await game.expectAccessible();
    await page.locator(".task", { hasText: title }).click();
    await game.wait(3);
    await game.expectAccessible();
    await game.playOut();
    await game.expectAccessible();
    await game.button("Play again").click();
    expect(await game.call("replay")).toMatchObject({ task: `store/${title.toLowerCase()}`, seed: 7, actions: [] });
  });
}

test("a full zone refuses a card, and Escape puts one back", async ({ game, page }) => {
  await game.open();
  await carry(game, 2, 1);
  await expect(game.zone(1)).toContainText("No free place");
  await page.mouse.up();
  await expect(game.alert).toContainText("The Entrance is full.");

  await carry(game, 2, 3);
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await expect(page.locator(".ghost")).toBeHidden();
  expect(await game.actions()).toEqual([]);
});

test("each control says what it will do, and then does it", async ({ game, page }) => {
  const products = [
    { name: "Tea", cost_price: 2, selling_price: 3, quantity: 50 },
    { name: "Jam", cost_price: 1, selling_price: 4, quantity: 50, expiry_step: 2 },
  ];
  await game.open();
  await game.call("reset", { scenario: { products } });
  await game.card(1).click();
  await expect(game.button("Order")).toBeDisabled();
  await expect(page.getByText("Too late: it would come on day 3")).toBeVisible();

  await game.card(0).click();
  await page.getByLabel("Quantity").fill("5");
  await expect(game.button("Order for $10.00")).toBeEnabled();
  await expect(page.getByText("Arrives on day 3, but cannot make a profit")).toBeVisible();
  await expect(page.getByRole("button", { name: /Move to Back/ })).toContainText("50% → 29%");
  const half = page.getByRole("button", { name: /^50% off/ });
  await expect(half).toContainText("now $1.50 $0.50 below cost 50% → 60%");
  await half.click();
  await expect(game.card(0)).toContainText("$1.50 was $3.00");
  await expect(game.card(1)).toContainText("Last day");
  await game.call("step", WAIT);
  await expect(game.card(1)).toContainText("Expired");
  await game.expectAccessible();
});

test("bare shelves are warned of before they end the game", async ({ game, page }) => {
  await game.open();
  const products = [{ name: "Tea", cost_price: 1, selling_price: 3, quantity: 15 }];
  await game.call("reset", { scenario: { products } });
  await game.wait(1);
  await expect(page.getByRole("status")).toContainText("Day 1: Wait. Sold 10");
  await expect(page.getByRole("status")).toContainText("may be empty tonight");
});

test("a market order names its fee and its goods, and a sold-out product its share once restocked", async ({ game, page }) => {
  await game.open();
  const products = [
    { name: "Tea", cost_price: 1.08, restock_cost_per_unit: 1.15, selling_price: 3, quantity: 0 },
    { name: "Jam", cost_price: 1, selling_price: 4, quantity: 50 },
  ];
  await game.call("reset", { scenario: { rules: "market", products } });
  await game.card(0).click();
  await page.getByLabel("Quantity").fill("70");
  await expect(game.button("Order for $80.50")).toBeEnabled();
  await expect(page.getByRole("group", { name: "Restock" })).toContainText("Fee $4.90 today. Cost of goods $75.60");
  await expect(page.getByRole("group", { name: "Move" })).toContainText("with new stock");
  await expect(page.getByRole("button", { name: /Move to Back/ })).toContainText(/ [1-9][\d.]*% → [1-9][\d.]*%/);
});
