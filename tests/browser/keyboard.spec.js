import { expect, tabTo, test } from "./fixtures.js";

test("a whole game by keyboard alone", { tag: "@main-path" }, async ({ game, page }) => {
  const { keyboard } = page;
  await game.open();
  await tabTo(page, game.card(1));
  await keyboard.press("Enter");
  await expect(page.locator("#chosen-product")).toBeFocused();
  await tabTo(page, page.getByLabel("Quantity"));
  await keyboard.type("25");
  for (const name of [/^Order for/, /^20% off/, /Move to Back/]) {
    await tabTo(page, page.getByRole("button", { name }));
    await keyboard.press("Enter");
  }
  expect(await game.actions()).toEqual([
    { action_type: "restock", product_id: 1, restock_quantity: 25 },
    { action_type: "discount", product_id: 1, discount_pct: 20 },
    { action_type: "place", product_id: 1, target_zone: 3 },
  ]);
  await game.expectAccessible();
  await keyboard.press("Escape");
  await expect(game.card(1)).toBeFocused();

  await tabTo(page, game.button("Undo"));
  await keyboard.press("Space");
  expect(await game.actions()).toHaveLength(2);
  await tabTo(page, game.button("Next day"));
  await game.playOut(() => keyboard.press("Enter"));
  await expect(page.locator("#verdict")).toBeFocused();
  await game.expectAccessible();
  await tabTo(page, game.button("New store"));
  await keyboard.press("Enter");
  await expect(game.button("Next day")).toBeFocused();
  expect(await game.actions()).toEqual([]);
});

test("Enter in Quantity orders, unless the quantity is not valid", async ({ game, page }) => {
  await game.open();
  await game.card(1).click();
  for (const quantity of ["0", "25"]) {
    await page.getByLabel("Quantity").fill(quantity);
    await page.keyboard.press("Enter");
  }
  expect(await game.actions()).toEqual([{ action_type: "restock", product_id: 1, restock_quantity: 25 }]);
});
