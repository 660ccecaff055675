// Drives WebKitGTK, which is Safari's engine on Linux. Playwright drives only its own patched WebKit,
// so this goes through WebDriver, and Playwright just runs the tests.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test as base, expect } from "@playwright/test";
import { Builder, By } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { Moves } from "./fixtures.js";
import { listen, serveSite } from "./server.js";

const PATIENCE_MS = 20_000;

/** The page, in the words of someone who plays it. */
export class Game extends Moves {
  constructor(driver, url) {
    super();
    this.driver = driver;
    this.url = url;
  }

  /** Runs a function in the page, and gives its result. */
  async evaluate(work, ...values) {
    // WebDriver would round numbers, and sort the keys of objects.
    const script = `return Promise.resolve((${work})(...JSON.parse(arguments[0]))).then((it) => JSON.stringify(it ?? null))`;
    return JSON.parse(await this.driver.executeScript(script, JSON.stringify(values)));
  }

  async open(fragment = "") {
    await this.driver.get("about:blank");
    await this.driver.get(this.url + fragment);
    await this.untilReady();
  }

  async reload() {
    await this.driver.navigate().refresh();
    await this.untilReady();
  }

  untilReady = () => this.driver.wait(() => this.evaluate(() => "storeManager" in window), PATIENCE_MS, "the page did not start", 50);
  call = (name, argument) => this.evaluate((name, argument) => storeManager[name](argument), name, argument);
  text = (selector) => this.evaluate((selector) => document.querySelector(selector)?.textContent ?? "", selector);
  expectText = (selector, pattern) => expect.poll(() => this.text(selector)).toMatch(pattern);

  /** Waits for a visible element that matches a CSS selector, and whose name begins with `name`. */
  find(selector, name = "") {
    const search = (selector, name) => {
      const nameOf = (it) => (it.getAttribute("aria-label") ?? it.labels?.[0]?.textContent ?? it.textContent).trim();
      return [...document.querySelectorAll(selector)].find((it) => it.checkVisibility() && nameOf(it).startsWith(name));
    };
    return this.driver.wait(() => this.driver.executeScript(search, selector, name), PATIENCE_MS, `no ${selector} is named "${name}"`, 50);
  }

  press = async (name) => (await this.find("button, summary", name)).click();
  card = (id) => this.find(`[data-product="${id}"]`);

  async fill(label, text) {
    const field = await this.find("input, textarea", label);
    await field.click();
    // Typing cannot put a tab character in a field.
    await this.driver.executeScript((field, text) => (field.select(), document.execCommand("insertText", false, text)), field, text);
  }

  enterFrame = async () => this.driver.switchTo().frame(await this.driver.findElement(By.css("iframe")));
}

export const test = base.extend({
  webDriver: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern to find dependencies.
    async ({}, use) => {
      // WebKitWebDriver does not say which port it got, so a free one is found for it.
      const { origin, close } = await listen();
      close();
      const command = ["--auto-servernum", "--server-args=-screen 0 1400x1000x24", "WebKitWebDriver", `--port=${new URL(origin).port}`];
      const program = spawn("xvfb-run", command, { detached: true, stdio: "ignore", env: { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: "1" } });
      await once(program, "spawn");
      await waitForServer(origin, PATIENCE_MS);
      await use(origin);
      process.kill(-program.pid);
    },
    { scope: "worker" },
  ],

  // eslint-disable-next-line no-empty-pattern -- As above.
  site: async ({}, use) => {
    const site = await serveSite({ hasCors: true });
    await use(site);
    site.close();
  },

  /** Each test has a new browser, with nothing stored. */
  game: async ({ webDriver, site }, use) => {
    const driver = await new Builder().usingServer(webDriver).withCapabilities({ browserName: "MiniBrowser" }).build();
    await driver.manage().window().setRect({ width: 1280, height: 860 });
    await driver.manage().setTimeouts({ script: 60_000 });
    await use(new Game(driver, site.url));
    await driver.quit();
  },
});
