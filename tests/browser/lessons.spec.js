import { expect, expectFitsAPhone, Game, LESSONS, PHONE, test } from "./fixtures.js";

const stars = (page) => page.locator(".debrief .stars");
const set = (page, name, value) => page.getByRole("spinbutton", { name }).fill(String(value));

async function runOut(game, name = "Run a week", eachMorning = () => {}) {
  for (let shop = await game.observation(); shop.steps_remaining > 0; shop = await game.observation()) {
    await eachMorning(shop);
    await game.move(name);
  }
}

/** How a student who has understood each lesson would play its usual game. */
const PLAYS = {
  async newsvendor(game, page) {
    await set(page, "Croissants", 130);
    await set(page, "Salmon", 40);
    await runOut(game);
  },
  async "order-size"(game, page) {
    await page.getByRole("slider").fill("300");
    await expect(page.getByText("Each order is 300 units, and lasts 10 days.")).toBeVisible();
    await runOut(game);
  },
  async "safety-stock"(game, page) {
    await set(page, "Reorder point", 135);
    await runOut(game);
  },
  forecast: (game, page) => runOut(game, "Next day", ({ weekdays, current_step }) => set(page, "Bread", Math.round(108 * weekdays[current_step % 7]))),
  async pricing(game, page) {
    await set(page, "Price", 5);
    await game.move("Next day");
    await set(page, "Price", 2.9);
    await runOut(game);
  },
  async markdown(game, page) {
    await runOut(game, "Next day", async ({ day }) => {
      if (day === 9) await page.getByRole("button", { name: /^30% off/ }).tap();
      if (day === 10) await expect(page.getByRole("button", { name: /^Full price/ })).toBeDisabled();
    });
  },
  async shelves(game, page) {
    for (const name of ["Milk", "Cheese", "Water", "Pizza", "Jam", "Cake"]) {
      await game.actions();
      await page.getByRole("button", { name }).tap();
    }
    await expect(page.getByRole("group", { name: "Entrance" })).toHaveText(/Cheese.*Pizza/);
    await runOut(game);
  },
  async cash(game, page) {
    await set(page, "Bread", 110);
    await runOut(game, "Next day", ({ cash }) => set(page, "Cheese", Math.min(13, Math.floor((cash - 220) / 5))));
  },
};

test.describe("on a phone", () => {
  test.use({ ...PHONE, viewport: { width: 390, height: 720 } });

  for (const [index, lesson] of LESSONS.entries()) {
    test(`the lesson ${lesson} is finished with three stars through its own controls`, async ({ game, page }) => {
      const check = async (next) => {
        await expect(game.button(next)).toBeInViewport({ ratio: 1 });
        await expectFitsAPhone(page);
        await game.expectAccessible();
      };
      await page.emulateMedia({ colorScheme: index % 2 ? "dark" : "light" });
      await game.open(`#lesson=${lesson}`);
      await page.getByRole("radio").first().check();
      await check("Start");
      await game.button("Start").click();
      await check("Next day");
      await PLAYS[lesson](game, page);
      await expect(stars(page)).toHaveAccessibleName("3 of 3 stars");
      await expect(page.getByText(/^Your guess was/)).toBeVisible();
      await check("Play again");
    });
  }
});

test("the first lesson points at its controls for three days, and keeps the orders", async ({ game, page }) => {
  await game.open("#lesson=newsvendor");
  await game.button("Start").click();
  await set(page, "Salmon", 40);
  for (const product of [0, 0, 1]) {
    await expect(game.card(product).locator(".pointer")).toBeVisible();
    await game.move("Next day");
  }
  await expect(page.locator(".pointer")).toHaveCount(0);
  await set(page, "Croissants", 77);
  await game.reload();
  await game.move("Next day");
  expect((await game.observation()).inventory.map((it) => it.units_ordered)).toEqual([77, 40]);
});

test("the best stars are kept, from two tabs, and a script's game earns none", async ({ game, page, context }) => {
  const other = new Game(await context.newPage(), game.url);
  await other.open("#lesson=order-size");
  await game.open("#lesson=newsvendor");
  for (const [tab, lesson] of [[other, "order-size"], [game, "newsvendor"]]) {
    await tab.button("Start").click();
    await PLAYS[lesson](tab, tab.page);
  }
  await game.button("Play again").click();
  await runOut(game);
  await expect(stars(page)).toHaveAccessibleName("0 of 3 stars");
  await game.open("#lesson=shelves");
  await game.wait(10);
  await game.open("#open=lessons");
  await expect(page.getByRole("dialog")).toContainText("finished 2 of 8, with 6 of 24 stars");
});

test("a first game leads to the first lesson, and each lesson to the next", async ({ game, page }) => {
  await game.open("#task=expert");
  await page.evaluate(async () => {
    while (!(await storeManager.step({ action_type: "wait" })).done);
  });
  await game.button("Try the first lesson").click();
  await game.actions();
  await game.button("Start").click();
  await runOut(game);
  await game.button("Next lesson").click();
  await expect(page.getByRole("heading", { name: "How often to order" })).toBeFocused();
  expect(page.url()).toContain("#lesson=order-size&seed=42");
  await game.open("#lesson=eoq");
  await expect(game.alert).toContainText('there is no lesson "eoq"; the lessons are newsvendor, order-size');
});

test("an order size is whole days of demand, and orders beyond the cash are not played", async ({ game, page }) => {
  await game.open("#lesson=order-size");
  await game.button("Start").click();
  await page.getByRole("spinbutton").clear();
  await page.getByRole("spinbutton").pressSequentially("200");
  await expect(page.getByText("Each order is 210 units, and lasts 7 days.")).toBeVisible();
  await game.open("#lesson=cash");
  await game.button("Start").click();
  await set(page, "Bread", 111);
  await game.button("Next day").click();
  await expect(page.locator(".dock")).toContainText("These orders cost $222.00, and you have $220.00.");
  expect(await game.actions()).toEqual([]);
});
