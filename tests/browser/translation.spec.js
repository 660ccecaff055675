import { readFileSync } from "node:fs";
import { expect, inRepository, native, test } from "./fixtures.js";

/** Puts a <font> in the place of each text, as the translators of Chrome and Edge do. */
function translate(style) {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  window.originals = [];
  for (const node of nodes.filter((node) => node.data.trim() && !node.parentElement.closest("script, style, svg, textarea, option, font"))) {
    const font = Object.assign(document.createElement("font"), { textContent: node.data });
    window.originals.push([font, node]);
    if (style === "insert, then remove") node.before(font);
    if (style === "insert, then remove") node.remove();
    else node.replaceWith(font);
  }
}

const textOf = (page) => page.locator("main, header").evaluateAll((parts) => parts.map((part) => part.textContent));

for (const task of JSON.parse(native(["tasks", "--json"])).filter(({ id }) => /easy$|market$|survive|single/.test(id))) {
  test(`${task.id} reads the same after every move when it is translated again and again`, async ({ game, page, context }) => {
    const { seed, actions } = JSON.parse(readFileSync(inRepository("tests/golden", `${task.id.replace("/", "-")}.json`), "utf8"));
    const plain = await context.newPage();
    for (const tab of [page, plain]) {
      await tab.emulateMedia({ reducedMotion: "reduce" });
      await tab.goto(`${game.url}#embed=1&task=${task.id}&seed=${seed}`);
      await tab.waitForFunction(() => window.storeManager);
    }
    for (const [index, action] of actions.entries()) {
      await page.evaluate(translate, index % 2 ? "replace" : "insert, then remove");
      for (const tab of [page, plain]) await tab.evaluate((action) => storeManager.step(action), action);
      await expect(async () => expect(await textOf(page)).toEqual(await textOf(plain))).toPass({ timeout: 15_000 });
    }
  });
}

test("moves made in the same moment as the translation are shown", async ({ game, page }) => {
  await game.open("#task=store/easy&seed=42");
  await page.evaluate(`(${translate})(); for (let day = 0; day < 5; day++) storeManager.step({ action_type: "wait" });`);
  await expect(page.locator(".day")).toHaveText("Day 6 of 20");
  await expect(page.locator(".takings b")).toHaveText("$43.75");
});

test("Show original brings every text back once", async ({ game, page }) => {
  await game.open();
  const before = await textOf(page);
  for (const usesCopies of [false, true]) {
    await page.evaluate(translate);
    await page.evaluate((usesCopies) => window.originals.forEach(([font, node]) => font.replaceWith(usesCopies ? font.textContent : node)), usesCopies);
    expect(await textOf(page)).toEqual(before);
  }
  await game.wait(1);
  await expect(page.locator(".day")).toHaveText("Day 2 of 20");
});
