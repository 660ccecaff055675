import { expect, test } from "./fixtures.js";

const chart = (page, name) => page.locator(`canvas[data-chart="${name}"]`);
const pixels = (canvas) => canvas.evaluate((element) => element.toDataURL());

test("the easy store, its controls and both charts fit 1280×720", async ({ game, page }) => {
  await game.open();
  await game.call("step", { action_type: "place", product_id: 0, target_zone: 3 });
  await game.wait(8);
  await game.card(0).click();
  for (const part of [game.zone(3), page.locator(".controls"), chart(page, "profit"), chart(page, "reward"), game.button("Next day")]) {
    await expect(part).toBeInViewport({ ratio: 0.99 });
  }
  expect(await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight])).toEqual([1280, 720]);
});

test("the receipt's total stays on the paper under a long remark", async ({ game, page }) => {
  await game.open();
  const products = [{ name: "Tea", cost_price: 1, selling_price: 3, quantity: 1 }];
  await game.call("reset", { scenario: { rules: "market", num_customers: 500, products } });
  await game.wait(1);
  await expect(page.locator(".receipt")).toContainText(/bought nothing, \d+ found none/);
  const [paper, total] = [await page.locator(".receipt").boundingBox(), await page.locator(".receipt .total dd").boundingBox()];
  const tornEdge = 6;
  expect(total.y + total.height).toBeLessThanOrEqual(paper.y + paper.height - tornEdge);
});

test.describe("on a dense screen", () => {
  test.use({ deviceScaleFactor: 2 });

  test("charts are sharp, and follow the game, the theme and the window", async ({ game, page }) => {
    await game.open();
    const profit = chart(page, "profit");
    const density = () => profit.evaluate((canvas) => canvas.width / canvas.clientWidth);
    await expect.poll(density).toBe(2);
    for (const change of [
      () => game.wait(3),
      () => game.button("Use the dark theme").click(),
      () => page.setViewportSize({ width: 1500, height: 800 }),
    ]) {
      const before = await pixels(profit);
      await change();
      await expect.poll(async () => (await pixels(profit)) !== before).toBe(true);
      await expect.poll(density).toBe(2);
    }
  });
});

test("a chart gives its values on hover and as a table", async ({ game, page }) => {
  await game.open();
  const { reward } = await game.call("step", { action_type: "wait" });
  await chart(page, "reward").hover();
  await expect(page.locator(".readout")).toHaveText(`Day 1: ${reward.toFixed(2)}`);
  await game.button("Reward per day as a table").click();
  await expect(page.getByRole("row", { name: `1 ${reward.toFixed(2)}` })).toBeVisible();
  await game.expectAccessible();
});

test("shoppers act out the day, unless motion is reduced", async ({ game, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await game.open();
  await game.button("Next day").click();
  await expect(page.locator(".receipt")).toContainText("Sales × 15");
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  await expect(page.locator(".shopper")).toHaveCount(0);

  await page.emulateMedia({ reducedMotion: "no-preference" });
  await game.button("Next day").click();
  await expect(page.locator(".shopper")).toHaveCount(15);
});

test("every drawing that a task asks for exists", async ({ game, page }) => {
  await game.open();
  const missing = await page.evaluate(async () => {
    const asked = new Set();
    for (const { id } of storeManager.tasks()) {
      for (let seed = 0; seed < 5; seed++) {
        storeManager.reset({ task: id, seed });
        await new Promise(requestAnimationFrame);
        document.querySelectorAll("use").forEach((use) => asked.add(use.getAttribute("href")));
        if (document.querySelector('[data-product] [href="#art-crate"]')) asked.add(`#nothing-but-a-crate-for-${seed}`);
      }
    }
    return [...asked].filter((href) => !document.querySelector(href));
  });
  expect(missing).toEqual([]);
});

test("a failure to load the wasm is told in words", async ({ game, page, allowed }) => {
  allowed.errors.push(/fetch|load|WebAssembly/i);
  await page.route("**/*.wasm", (route) => route.abort());
  await page.goto(game.url);
  await expect(game.alert).toContainText("Store Manager could not start");
});

function countIconsRedrawn(page) {
  return page.evaluate(() => {
    window.iconsRedrawn = 0;
    const watcher = new MutationObserver((changes) => (window.iconsRedrawn += changes.length));
    for (const shelves of document.querySelectorAll(".shelves")) watcher.observe(shelves, { subtree: true, attributeFilter: ["href"] });
  });
}

test("a day in a store of 200 products changes figures alone, and the last card can be played", async ({ game, page }) => {
  await game.open();
  const products = Array.from({ length: 200 }, (_, index) => ({ name: `Item ${index}`, cost_price: 1, selling_price: 3, quantity: 90 }));
  await game.call("reset", { scenario: { rules: "market", num_customers: 4000, products } });
  await expect(game.card(199)).toContainText("90 in stock");
  await countIconsRedrawn(page);

  await game.button("Next day").click();
  await expect(game.card(199)).not.toContainText("90 in stock");
  expect(await page.evaluate(() => window.iconsRedrawn)).toBe(0);
  await game.card(199).click();
  await expect(page.locator("#chosen-product")).toHaveText("Item 199");
});

test("a day leaves alone the tag of an order that is still on its way", async ({ game, page }) => {
  await game.open();
  const products = [{ name: "Tea", cost_price: 1, selling_price: 3, quantity: 90, restock_lead_time: 5 }];
  await game.call("reset", { scenario: { num_customers: 10, products } });
  await game.call("step", { action_type: "restock", product_id: 0, restock_quantity: 12 });
  await expect(game.card(0)).toContainText(/80 in stock.*on order: \+12/);
  await countIconsRedrawn(page);

  await game.wait(1);
  await expect(game.card(0)).toContainText(/70 in stock.*on order: \+12/);
  expect(await page.evaluate(() => window.iconsRedrawn)).toBe(0);
});

/** The text of each element among `selector` that overlaps another of them, or leaves its `frame`. */
function collisions(page, selector, frame) {
  return page.evaluate(([selector, frame]) => {
    const parts = [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility());
    const collides = (part) => {
      const [box, room] = [part.getBoundingClientRect(), part.closest(frame).getBoundingClientRect()];
      const overlaps = (other) =>
        Math.min(box.right, other.right) - Math.max(box.left, other.left) > 1 && Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top) > 1;
      return box.left < room.left - 1 || box.right > room.right + 1 || parts.some((other) => other !== part && overlaps(other.getBoundingClientRect()));
    };
    return parts.filter(collides).map((part) => part.textContent);
  }, [selector, frame]);
}

const WIDTHS = [320, 390, 700, 920, 1280];

test("a card's tags keep clear of its picture and of other cards", async ({ game, page }) => {
  await game.open("#task=store/market");
  await game.wait(14);
  for (const product_id of [0, 4]) await game.call("step", { action_type: "restock", product_id, restock_quantity: 1700 });
  await expect(page.locator(".tags:has(.stamp):has(.on-order)").first()).toBeVisible();
  for (const width of WIDTHS) {
    await page.setViewportSize({ width, height: 720 });
    expect(await collisions(page, ".card :is(.stamp, .on-order, .elasticity, .picture, .name)", ".card"), `at ${width} px`).toEqual([]);
  }
});

test("the labels of four ships keep clear of each other", async ({ game, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await game.open("#task=supply/hard");
  await page.getByRole("spinbutton", { name: "By ship" }).fill("10");
  for (let day = 0; day < 3; day++) await game.button("Next day").click();
  await expect(page.locator(".lane.sea li:visible")).toHaveCount(4);
  for (const width of WIDTHS) {
    await page.setViewportSize({ width, height: 720 });
    expect(await collisions(page, ".lane li > :is(b, span)", ".chain"), `at ${width} px`).toEqual([]);
  }
});

test("a minus sign stays on the line of its amount at every width", async ({ game, page }) => {
  await game.open("#task=store/market");
  await game.wait(3);
  for (let cut = 0; cut < 2; cut++) await game.call("step", { action_type: "discount", product_id: 0, discount_pct: 50 });
  await game.call("step", { action_type: "restock", product_id: 1, restock_quantity: 900_000 });
  await expect(page.locator(".recap")).toContainText("−$");
  const splitAmounts = () => {
    const [texts, range, split] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), new Range(), []];
    while (texts.nextNode()) {
      for (const { index } of texts.currentNode.data.matchAll(/−\$\d/g)) {
        range.setStart(texts.currentNode, index);
        range.setEnd(texts.currentNode, index + 3);
        if (range.getClientRects().length > 1) split.push(texts.currentNode.data);
      }
    }
    return split;
  };
  for (const days of [0, 24]) {
    await game.wait(days);
    for (let width = 320; width < 1000; width += 20) {
      await page.setViewportSize({ width, height: 720 });
      expect(await page.evaluate(splitAmounts), `at ${width} px`).toEqual([]);
    }
  }
});

test("the reward chart names its line above the bars", async ({ game, page }) => {
  await page.addInitScript(() => {
    const { fillText, fillRect } = CanvasRenderingContext2D.prototype;
    Object.assign(CanvasRenderingContext2D.prototype, {
      fillText(text, x, y) {
        if (text === "break-even") Object.assign(this.canvas, { labelY: y, barTops: [] });
        fillText.call(this, text, x, y);
      },
      fillRect(x, y, width, height) {
        this.canvas.barTops?.push(Math.min(y, y + height));
        fillRect.call(this, x, y, width, height);
      },
    });
  });
  await game.open("#task=store/shelf-space");
  await game.wait(27);
  const drawn = () => chart(page, "reward").evaluate(({ labelY, barTops }) => ({ labelY, barTops }));
  await expect.poll(async () => (await drawn()).barTops?.length).toBe(27);
  const { labelY, barTops } = await drawn();
  const halfALine = 7;
  expect(labelY + halfALine).toBeLessThan(Math.min(...barTops));
});

test("on a phone on its side, nothing lies under the camera", async ({ game, page }) => {
  const [width, edge] = [844, 47];
  await page.setViewportSize({ width, height: 390 });
  const device = await page.context().newCDPSession(page);
  await device.send("Emulation.setSafeAreaInsetsOverride", { insets: { left: edge, right: edge } });
  const covered = (selector) =>
    page.locator(selector).evaluateAll((controls, [left, right]) => {
      const isOutside = (box) => box.width > 1 && (box.left < left || box.right > right);
      return controls.filter((it) => isOutside(it.getBoundingClientRect())).map((it) => it.textContent);
    }, [edge, width - edge]);
  await game.open("#task=grocery/month");
  await game.card(0).click();
  await game.press("Price");
  expect(await covered("button, a")).toEqual([]);
  await game.open("#open=editor");
  await expect(page.locator(".editor")).toBeVisible();
  expect(await covered("dialog")).toEqual([]);
});

test.describe("with scripts off, as in a saved file on an iPhone", () => {
  test.use({ javaScriptEnabled: false });

  test("the page says what to do, and not that it is opening", async ({ game, page }) => {
    await page.goto(`${game.url}store-manager.html`);
    await expect(page.locator(".no-script")).toContainText("open the game from its web address");
    await expect(page.locator("#boot")).toBeHidden();
  });
});
