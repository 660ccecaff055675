// Every test fails on a console error, and on a request to an origin that it did not set up.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";
import axeCore from "axe-core";
import { serveSite } from "./server.js";

export { expect };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const LESSONS = ["newsvendor", "order-size", "safety-stock", "forecast", "pricing", "markdown", "shelves", "cash"];
export const WAIT = { action_type: "wait" };

export const dollars = (amount) => (amount + 1e-9).toLocaleString("en-US", { style: "currency", currency: "USD" }).replace("-", "−");
export const inRepository = (...path) => resolve(fileURLToPath(new URL("../..", import.meta.url)), ...path);

/** The native binary that `cargo test` built. */
export const PROGRAM = inRepository(process.env.CARGO_TARGET_DIR ?? "target", "debug/store-manager");

export function native(args, input = "") {
  return execFileSync(PROGRAM, args, { input, encoding: "utf8", maxBuffer: 2 ** 28 });
}

/** The lines with this tag that `run` prints. */
export const nativeRun = (task, agent, tag = "[STEP]") =>
  native(["run", "--task", task, "--agent", agent])
    .split("\n")
    .filter((line) => line.startsWith(tag))
    .map((line) => JSON.parse(line.slice(tag.length)));

export const agentMoves = (page) => page.getByRole("group", { name: "The agent's moves" });

/** The first task of each simulator but the store, from the program's own list. */
export function sisterTasks() {
  const tasks = JSON.parse(native(["tasks", "--json"]));
  const isFirst = (task) => tasks.find(({ sim }) => sim === task.sim) === task;
  return tasks.filter((task) => task.sim !== "store" && isFirst(task)).map(({ id }) => id);
}

/** A hint in each simulator, and a day of each lesson. Each needs a part of the page that is fetched late. */
export async function playEverything(game) {
  for (const task of ["store/easy", ...sisterTasks()]) {
    await game.call("reset", { task });
    await game.press("Hint");
    await game.move("Do it");
  }
  for (const lesson of LESSONS) {
    await game.call("reset", { task: `grocery/${lesson}` });
    await game.call("step", WAIT);
    await game.move("Next day");
  }
}

/** What is the same in any browser. A subclass adds `call` and `press`. */
export class Moves {
  actions = async () => (await this.call("replay")).actions;

  /** Presses a button, and waits for its move. Reading the game also ends any double click. */
  async move(name) {
    const { length } = await this.actions();
    await this.press(name);
    await expect.poll(async () => (await this.actions()).length).toBeGreaterThan(length);
  }
}

/** The page, in the words of someone who plays it. */
export class Game extends Moves {
  constructor(page, url) {
    super();
    this.page = page;
    this.url = url;
    this.alert = page.getByRole("alert");
  }

  async open(fragment = "") {
    await this.page.goto(this.url + fragment);
    await this.page.waitForFunction(() => window.storeManager);
  }

  async reload() {
    await this.page.reload();
    await this.page.waitForFunction(() => window.storeManager);
  }

  call = (name, argument) => this.page.evaluate(([name, argument]) => storeManager[name](argument), [name, argument]);
  observation = () => this.call("observation");
  button = (name) => this.page.getByRole("button", { name, exact: true });
  card = (id) => this.page.locator(`[data-product="${id}"]`);
  zone = (number) => this.page.locator(`[data-zone="${number}"]`);

  openPicker = () => this.page.getByRole("button", { name: /^Change task or seed/ }).click();

  press = (name) => this.button(name).click();

  /** Presses a button, and gives the bytes that it downloads. */
  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(name).click()]);
    return readFileSync(await download.path());
  }

  async wait(days) {
    for (let day = 0; day < days; day++) await this.call("step", WAIT);
  }

  /** Repeats `nextDay` until the end screen shows. */
  async playOut(nextDay = () => this.button("Next day").click()) {
    const verdict = this.page.getByRole("heading", { name: /^Target (reached|missed)$/ });
    while (!(await verdict.isVisible())) {
      const { length } = await this.actions();
      await nextDay();
      await expect.poll(this.actions).toHaveLength(length + 1);
    }
  }

  async expectAccessible() {
    await this.page.evaluate(axeCore.source);
    const violations = await this.page.evaluate(async () => {
      document.getAnimations().forEach((animation) => animation.cancel());
      return (await axe.run()).violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
    });
    expect(violations).toEqual([]);
  }
}

/** Keeps the matching files from arriving, until the function that it gives is called. */
export async function holdBack(page, files) {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route(files, (route) => held.then(() => route.continue()));
  return release;
}

export async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export async function tabTo(page, target, key = "Tab") {
  for (let presses = 0; presses < 80; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press(key);
  }
  throw new Error(`${key} never reached ${target}`);
}

/** Real touch input, which the browser may turn into a scroll. */
export async function finger(page) {
  const session = await page.context().newCDPSession(page);
  const send = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const slide = async (from, to) => {
    for (let step = 1; step <= 8; step++) {
      await send("touchMove", { x: from.x + ((to.x - from.x) * step) / 8, y: from.y + ((to.y - from.y) * step) / 8 });
    }
  };
  return { down: (point) => send("touchStart", point), slide, up: () => send("touchEnd") };
}

export async function expectFitsAPhone(page) {
  const { width, small, zooming } = await page.evaluate(() => {
    const controls = [...document.querySelectorAll("button, select, .button, nav a, input:not(.unseen, [type=checkbox], [type=radio])")];
    const isSmall = (control) => control.checkVisibility() && Math.min(control.offsetWidth, control.offsetHeight) < 44;
    // An iPhone zooms in on a field whose text is under 16 px.
    const fields = [...document.querySelectorAll("select, textarea, input:not([type=checkbox], [type=radio], [type=range], [type=file])")];
    const zooms = (field) => parseFloat(getComputedStyle(field).fontSize) < 16;
    const [small, zooming] = [controls.filter(isSmall), fields.filter(zooms)].map((list) => list.map((it) => it.outerHTML));
    return { width: document.documentElement.scrollWidth, small, zooming };
  });
  expect({ width, small, zooming }).toEqual({ width: 390, small: [], zooming: [] });
}

export const test = base.extend({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern to find dependencies.
    async ({}, use) => {
      const site = await serveSite();
      await use(site);
      site.close();
    },
    { scope: "worker" },
  ],

  /** A test adds the origins of its own servers, and patterns for errors that it provokes. */
  allowed: async ({ context, site }, use) => {
    const allowed = { origins: [new URL(site.url).origin, "null"], errors: [] };
    const [errors, requests] = [[], []];
    context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    context.on("weberror", (error) => errors.push(error.error().message));
    context.on("request", (request) => requests.push(request.url()));
    await use(allowed);
    expect(errors.filter((text) => !allowed.errors.some((pattern) => pattern.test(text)))).toEqual([]);
    expect(requests.filter((url) => !allowed.origins.includes(new URL(url).origin))).toEqual([]);
  },

  game: async ({ page, site, allowed }, use) => {
    void allowed;
    await use(new Game(page, site.url));
  },
});
