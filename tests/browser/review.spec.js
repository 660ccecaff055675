import { writeFileSync } from "node:fs";
import { dollars, expect, expectFitsAPhone, native, PHONE, test } from "./fixtures.js";

const BLUNDER = { action_type: "restock", product_id: 0, restock_quantity: 300 };

async function playWithBlunder(game) {
  await game.open("#task=hard");
  await game.wait(2);
  await game.call("step", BLUNDER);
  while (!(await game.call("step", { action_type: "wait" })).done);
}

test("the review names the blunder, agrees with the command, and retries from it", { tag: "@main-path" }, async ({ game, page }) => {
  await playWithBlunder(game);
  const first = await game.call("replay");
  const file = test.info().outputPath("game.json");
  writeFileSync(file, JSON.stringify(first));
  const expected = JSON.parse(native(["review", file, "--json"]));
  expect(await game.call("review")).toEqual(expected);

  await game.button("Review").click();
  await expect(page.locator(".sum dd").nth(1)).toHaveText(dollars(expected.skill));
  const worst = page.getByRole("list", { name: "The costliest moves" }).getByRole("button").first();
  await expect(worst).toContainText("Day 3: Order 300");
  await worst.click();
  await expect(page.locator(".judgement")).toContainText(/blunder.*Better by about \$/);
  await expect(page.locator(".day")).toContainText("Day 3 of");
  await game.expectAccessible();

  await page.getByLabel("Days played").press("ArrowRight");
  await expect(game.card(0)).toContainText(/\+300|30\d/);
  expect(await game.call("replay")).toEqual(first);
  await page.getByLabel("Days played").press("ArrowLeft");
  await game.button("Retry from day 3").click();
  expect(await game.actions()).toEqual(first.actions.slice(0, 2));
  await expect(page.getByRole("list", { name: "Race" })).toContainText(`First try ${dollars(expected.result)}`);
  await game.button("Next day").click();
  expect(await game.actions()).toHaveLength(3);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the review fits, and closing it brings the end screen back", async ({ game, page }) => {
    await playWithBlunder(game);
    await game.button("Review").tap();
    await page.getByRole("button", { name: /^Day 3: / }).tap();
    await expect(page.locator(".sum")).toBeVisible();
    await expectFitsAPhone(page);
    await game.expectAccessible();
    await game.button("Close the review").tap();
    await expect(page.locator("#verdict")).toBeVisible();
  });
});
