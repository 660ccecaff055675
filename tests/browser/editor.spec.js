import { readFileSync, readdirSync } from "node:fs";
import { PHONE, Game, expect, expectFitsAPhone, inRepository, native, test } from "./fixtures.js";

const catalogue = (...path) => inRepository("tests/catalogues", ...path);
const download = async (game) => JSON.parse(await game.download("Download"));
const figures = (products) => products.map((product) => `${product.name} ${product.cost_price}/${product.selling_price}/${product.quantity}`);
const importFile = (page, ...path) => page.getByLabel("Import CSV or JSON").setInputFiles(catalogue(...path));
const meaning = (page, heading) => page.getByLabel(`Meaning of ${heading}`, { exact: true });
const earlierDraft = (page, text) => page.locator(".drafts li").filter({ hasText: text });

async function paste(game, cells) {
  if (!(await game.page.getByLabel("Cells").isVisible())) await game.page.getByText("Paste cells from a spreadsheet").click();
  await game.page.getByLabel("Cells").fill(cells);
  await game.button("Use these cells").click();
}

test("every saved form of a product list fills the editor as the command reads it", async ({ game, page }) => {
  const { products } = JSON.parse(native(["scenario", catalogue("clean.csv")]));
  await game.open("#open=editor");
  for (const name of readdirSync(catalogue("same"))) {
    await game.button("Start from the game on screen").click();
    await page.getByLabel("Import CSV or JSON").setInputFiles(catalogue("same", name));
    await expect(page.getByLabel("Name of product 2")).toHaveValue("Crème fraîche");
    expect((await download(game)).products).toEqual(products);
  }
  await page.getByLabel("Import CSV or JSON").setInputFiles(catalogue("refused/word-for-a-number.csv"));
  await expect(game.alert).toContainText('word-for-a-number.csv: row 3 ("Tea"): quantity');
  expect((await download(game)).products).toEqual(products);
});

test("a store is pasted, mended, given a target and played", { tag: "@main-path" }, async ({ game, page }) => {
  await game.open();
  await game.openPicker();
  await game.button("Make a store").click();
  await page.getByText("Paste cells from a spreadsheet").click();
  await page.getByLabel("Cells").fill("Item\tCost\tPrice\tStock\nTea\t1\t4\t30\nJam\t2\t3\t30\nPie\t1\t2\t5");
  await game.button("Use these cells").click();
  await game.button("Remove product 3").click();
  await page.getByLabel("Store name").fill("<i>Kiosk</i>");
  await page.getByLabel("Price of product 1").fill("cheap");
  await game.button("Play this store").click();
  await expect(game.alert).toContainText('product 1 ("Tea"): Price must be a number');
  await expect(page.locator("[aria-invalid=true]")).toHaveAccessibleName("Price of product 1");
  await game.expectAccessible();

  await page.getByLabel("Price of product 1").fill("4,50");
  await expect(page.locator("[aria-invalid=true]")).toHaveCount(0);
  await game.reload();
  await game.open("#open=editor");
  await game.button("Suggest a target").click();
  const said = page.getByText(/^Doing nothing earns/);
  const [idle, planner, target] = (await said.textContent()).match(/[\d,]{2,}(?<!,)/g).map((text) => Number(text.replace(",", "")));
  expect(idle < target && target < planner).toBe(true);
  await game.button("Play this store").click();
  const { inventory, profit_target } = await game.observation();
  expect([inventory.length, inventory[0].selling_price, profit_target]).toEqual([2, 4.5, target]);
  await expect(page.locator(".game-choice")).toContainText("<i>Kiosk</i>");
});

test("a list in another language leads from the game menu to its columns, which survive a reload", async ({ game, page }) => {
  await game.open();
  await game.openPicker();
  await page.getByLabel("Open a scenario or replay").setInputFiles(catalogue("awkward/language.csv"));
  await expect(game.alert).toContainText("no column looks like a product name or a cost");
  await expect(page.getByRole("cell", { name: "Milch", exact: true })).toBeVisible();
  await expect(game.button("Use these columns")).toBeDisabled();
  await game.expectAccessible();
  await meaning(page, "Artikel").selectOption("Name");
  await meaning(page, "Verkaufspreis").selectOption("Cost");
  await meaning(page, "Einkaufspreis").selectOption("Cost");
  await expect(meaning(page, "Verkaufspreis")).toHaveValue("");

  await game.reload();
  await game.open("#open=editor");
  await meaning(page, "Bestand").selectOption("Stock");
  await expect(game.alert).toContainText("no column looks like a price. Which one is it?");
  await meaning(page, "Verkaufspreis").selectOption("Price");
  await game.button("Use these columns").click();
  await expect(meaning(page, "Artikel")).toBeHidden();
  await game.button("Play this store").click();
  expect(figures((await game.observation()).inventory)).toEqual(["Milch 0.7/1.2/30", "Brot 1.1/2.5/12"]);
});

test("the game menu plays a list that needs no choices, and refuses a file that is no table", async ({ game, page }) => {
  await game.open();
  await game.openPicker();
  const opener = page.getByLabel("Open a scenario or replay");
  await opener.setInputFiles({ name: "letter.txt", mimeType: "text/plain", buffer: Buffer.from("Dear class\nSee you soon") });
  await expect(game.alert).toContainText('The headings found are "Dear class"');
  await opener.setInputFiles({ name: "list.xlsx", mimeType: "application/zip", buffer: Buffer.from("PK\x03\x04") });
  await expect(game.alert).toContainText("it is a workbook");
  await opener.setInputFiles(catalogue("awkward/cyrillic-1251.csv"));
  await expect(game.card(0)).toContainText("Молоко свежее");
  await expect(page.getByText("The file was read as windows-1251")).toBeVisible();
});

test("a script's reset reads a list at once", async ({ game, page }) => {
  await game.open();
  const scenario = readFileSync(catalogue("exports/square.csv"), "utf8");
  const inventory = await page.evaluate((scenario) => storeManager.reset({ scenario }).observation.inventory, scenario);
  expect(figures(inventory)).toEqual(["Tea - Small 1.5/4/10", "Tea - Large 2.5/7/4", "Jam 1.2/3.5/20"]);
});

test("the decimal mark and leaving out rows get past a refusal, and cancelling brings the draft back", async ({ game, page }) => {
  await game.open("#open=editor");
  const before = await download(game);
  await paste(game, "Name,Cost,Price,Stock\nBread,800,1.250,40\nMilk,650,990,plenty");
  await expect(game.alert).toContainText('Price (column "Price") is "1.250", which could be thousands or decimals');
  await page.getByLabel("Decimal mark").selectOption(",");
  await expect(game.alert).toContainText('not "plenty"');
  await page.getByLabel("Leave out rows that cannot be used").check();
  await expect(page.getByText("Read 1 product.", { exact: true })).toBeVisible();
  await expect(page.getByText('cannot be read: row 3 ("Milk")')).toBeVisible();
  expect(figures((await download(game)).products)).toEqual(["Bread 800/1250/40"]);
  await expect(page.locator(".products tbody th")).toHaveText(["1"]);
  await game.button("Cancel").click();
  expect(await download(game)).toEqual(before);
});

test("a price far below its cost gets a warning until it is corrected", async ({ game, page }) => {
  await game.open("#open=editor");
  await page.getByLabel("Cost of product 1", { exact: true }).fill("800");
  await page.getByLabel("Price of product 1").fill("1.250");
  await expect(page.getByText("Check product 1: its price of 1.25 is far below its cost of 800.")).toBeInViewport();
  await page.getByLabel("Price of product 1").fill("1250");
  await expect(page.getByText("far below its cost")).toBeHidden();
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("every column that was recognised is in view", async ({ game, page }) => {
    await game.open("#open=editor");
    await importFile(page, "exports/square.csv");
    await expect(page.locator(".import .used select")).toHaveCount(5);
    for (const choice of await page.locator(".import .used select").all()) await expect(choice).toBeInViewport({ ratio: 1 });
    await expect(page.getByText("Scroll for the others.")).toBeVisible();
  });

  test("an export's columns are guessed, fit the screen and can be changed", async ({ game, page }) => {
    await game.open("#open=editor");
    await importFile(page, "exports/woocommerce.csv");
    await expect(meaning(page, "Regular price")).toHaveValue("selling_price");
    await expect(meaning(page, "In stock?")).toHaveValue("");
    await expect(page.getByText("Read 3 products.")).toBeVisible();
    await expectFitsAPhone(page);
    expect(await page.locator(".import .scrolls").evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
    await game.expectAccessible();
    await meaning(page, "Sale price").selectOption("Price");
    expect(figures((await download(game)).products)).toEqual(["Tea - Large 2.5/6/4"]);
  });
});

test("a draft that was replaced can be brought back, at once or in a later visit", async ({ game, page, context }) => {
  await game.open("#open=editor");
  await page.getByLabel("Store name").fill("Kiosk");
  await page.getByLabel("Cost of product 1", { exact: true }).fill("not yet known");
  await game.button("Start from the game on screen").click();
  await expect(page.getByLabel("Store name")).toHaveValue("");
  await game.button("Bring back the previous draft").click();
  await expect(page.getByLabel("Cost of product 1", { exact: true })).toHaveValue("not yet known");
  await game.button("Remove product 1").click();
  await game.button("Bring back the product").click();
  await expect(page.getByLabel("Cost of product 1", { exact: true })).toHaveValue("not yet known");
  await importFile(page, "clean.csv");
  await expect(page.getByLabel("Name of product 1")).toHaveValue("Milk");
  await page.close();

  const later = new Game(await context.newPage(), game.url);
  await later.open("#open=editor");
  await expect(later.page.getByLabel("Name of product 1")).toHaveValue("Milk");
  await later.page.getByText("Earlier drafts").click();
  await later.expectAccessible();
  await earlierDraft(later.page, "Kiosk").getByRole("button", { name: "Bring back" }).click();
  await expect(later.page.getByLabel("Cost of product 1", { exact: true })).toHaveValue("not yet known");
  await earlierDraft(later.page, "Milk, Crème").getByRole("button", { name: "Delete this draft" }).click();
  await later.button("Delete").click();
  await expect(earlierDraft(later.page, "Milk, Crème")).toHaveCount(0);
  expect(await later.page.evaluate(() => JSON.stringify(localStorage))).not.toContain("Truffle hamper");
});

test("two tabs each keep their draft, and a later visit has both", async ({ game, page, context }) => {
  const openTab = async () => {
    const tab = new Game(await context.newPage(), game.url);
    await tab.open("#open=editor");
    return tab.page;
  };
  await game.open("#open=editor");
  await page.getByLabel("Store name").pressSequentially("First");
  const second = await openTab();
  await expect(second.getByLabel("Store name")).toHaveValue("First");
  await second.getByLabel("Store name").fill("Second");
  await game.reload();
  await game.open("#open=editor");
  await expect(page.getByLabel("Store name")).toHaveValue("First");
  await Promise.all([page.close(), second.close()]);

  const later = await openTab();
  await expect(later.getByLabel("Store name")).toHaveValue("Second");
  await later.getByText("Earlier drafts").click();
  await expect(later.locator(".drafts li")).toHaveText([/^First: 4 products/]);
});

test("a draft that storage cannot hold is said to be unsaved", async ({ game, page }) => {
  await game.open("#open=editor");
  await page.evaluate(() => {
    for (let size = 2 ** 22, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(`filler ${key}`, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await page.getByLabel("Store name").fill("Kiosk");
  await expect(page.getByText("could not save the draft")).toBeVisible();
  await game.button("Start from the game on screen").click();
  await page.getByText("Earlier drafts").click();
  await earlierDraft(page, "Kiosk").getByRole("button", { name: "Bring back" }).click();
  await expect(page.getByLabel("Store name")).toHaveValue("Kiosk");
});

test.describe("while the bots are held up", () => {
  test.use({ serviceWorkers: "block" });

  /** Presses Suggest a target, and gives the function that lets the bots start. */
  async function suggest(game) {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await game.page.route(/worker-.*\.js/, (route) => held.then(() => route.continue()));
    await game.open("#open=editor");
    await paste(game, "Name,Cost,Price,Stock\nTea,1,4,30\nJam,2,3,30");
    const asked = game.page.waitForRequest(/worker-.*\.js/);
    await game.button("Suggest a target").click();
    await asked;
    return release;
  }

  test("a changed price gives the new store's target", async ({ game, page }) => {
    const release = await suggest(game);
    await page.getByLabel("Price of product 1").fill("");
    await page.getByLabel("Price of product 1").fill("400");
    release();
    const said = page.getByText(/^Doing nothing earns/);
    await expect(said).toBeVisible();
    await expect(page.getByLabel("Price of product 1")).toBeFocused();
    const target = await page.getByLabel("Profit target").inputValue();
    expect(Number(target)).toBeGreaterThan(30 * 399);
    await page.getByLabel("Profit target").fill("1");
    await game.button("Suggest a target").click();
    await expect(page.getByLabel("Profit target")).toHaveValue(target);
  });

  test("a typed target is kept", async ({ game, page }) => {
    const release = await suggest(game);
    await page.getByLabel("Profit target").fill("77");
    release();
    await expect(page.getByText("The target that you typed was kept.")).toBeVisible();
    await expect(game.button("Stop the bots")).toBeHidden();
    expect((await download(game)).profit_target).toBe(77);
  });
});
