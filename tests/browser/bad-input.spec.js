import { expect, test } from "./fixtures.js";

const TEA = { name: "Tea", cost_price: 1, selling_price: 2, quantity: 5 };
let inProgress;

test.beforeEach(async ({ game }) => {
  await game.open("#task=store/medium&seed=3");
  await game.wait(2);
  inProgress = await game.call("replay");
});

async function expectRefused(game, cause) {
  await expect(game.alert).toContainText(cause);
  expect(await game.call("replay")).toEqual(inProgress);
}

test("a bad address is named, whether the page is open or opening", async ({ game, page }) => {
  for (const [fragment, cause] of [
    ["#task=store/impossible", 'unknown task "store/impossible"; the tasks are store/easy'],
    ["#task=easy&seed=9007199254740992", "seed must be a whole number from 0 to 9007199254740991"],
    ["#task=easy&seed=-1", 'not "-1"'],
    ["#task=%E0%A4%A", "broken % escape"],
    ["#theme=pink", "theme must be light or dark"],
    ["#tsak=hard", '"tsak=hard" is not a setting'],
  ]) {
    await game.open(fragment);
    await expectRefused(game, cause);
    await page.goto("about:blank");
    await game.open(fragment);
    await expectRefused(game, cause);
  }
});

test("a bad call throws its cause and shows it", async ({ game }) => {
  for (const [name, argument, cause] of [
    ["reset", { task: "nope" }, "unknown task"],
    ["reset", { task: "easy", seed: 1.5 }, "seed must be a whole number"],
    ["reset", { task: "easy", seed: NaN }, "NaN"],
    ["reset", { scenario: { products: [{ ...TEA, quantity: -1 }] } }, 'product 0 ("Tea"): quantity must be'],
    ["reset", { scenario: { products: Array(501).fill(TEA) } }, "1 to 500 products, not 501"],
    ["reset", { scenario: { products: [TEA], max_steps: 10_001 } }, "max_steps must be a whole number from 1 to 10000"],
    ["load", { ...inProgress, seed: 4 }, "altered or damaged"],
    ["load", null, "must be a JSON object"],
    ["load", "#replay=1aa", "the link cannot be opened"],
  ]) {
    await expect(game.call(name, argument)).rejects.toThrow(cause);
    await expectRefused(game, cause);
  }
});

test("a bad file or seed is refused in the dialog", async ({ game, page }) => {
  await game.openPicker();
  for (const [text, cause] of [
    ['{"products": [', "shop.json: not valid JSON"],
    [" ".repeat(5_000_001), "limit of 5 MB"],
  ]) {
    const file = { name: "shop.json", mimeType: "application/json", buffer: Buffer.from(text) };
    await page.getByLabel("Open a scenario or replay").setInputFiles(file);
    await expectRefused(game, cause);
  }
  await page.getByLabel("Seed", { exact: true }).fill("twelve");
  await game.button("Restart").click();
  await expectRefused(game, 'not "twelve"');
});

test("names stay text", async ({ game, page }) => {
  const name = "<img src=x onerror=alert(1)>";
  await game.call("reset", { scenario: { name, products: [{ ...TEA, name }] } });
  await game.card(0).click();
  await expect(page.getByRole("heading", { name })).toBeVisible();
  await expect(page.locator("img")).toHaveCount(0);
});
