// Times the built page in Chromium, and weighs what it loads. See docs/contributors/performance.md.
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { chromium } from "@playwright/test";
import { inRepository } from "./fixtures.js";
import { serveSite } from "./server.js";
import { firstLoad, weigh } from "./size.js";

const PROGRAM = inRepository(process.env.CARGO_TARGET_DIR ?? "target", "release/store-manager");
const TASKS = ["store/hard", "store/market", "perishables/medium", "supply/hard", "strategy/scale_profitably", "warehouse/obstacle_course"];
/** Lighthouse's mid-range phone on slow 4G. */
const SLOW_PHONE = { slowdown: 4, network: { offline: false, latency: 150, downloadThroughput: 1.6e6 / 8, uploadThroughput: 750e3 / 8 } };

const site = await serveSite({ compresses: true });
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const report = (name, figure) => console.log(`${name.padEnd(62)}${figure}`);
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const newPage = async (options) => (await browser.newContext({ serviceWorkers: "block", ...options })).newPage();

async function timed(work) {
  const start = performance.now();
  await work();
  return Math.round(performance.now() - start);
}

/** Runs `work` on a fresh page, which counts its long tasks in `longestTask`. */
async function onPage(task, work) {
  const page = await newPage();
  await page.goto(`${site.url}#task=${task}`);
  await page.waitForFunction(() => window.storeManager);
  await page.evaluate(() => {
    window.longestTask = 0;
    const note = (tasks) => (window.longestTask = Math.max(window.longestTask, ...tasks.getEntries().map(({ duration }) => duration)));
    new PerformanceObserver(note).observe({ type: "longtask" });
  });
  await work(page);
  await page.context().close();
}

const longestTask = async (page) => (await page.evaluate(() => window.longestTask && `${Math.round(window.longestTask)} ms`)) || "under 50 ms";
const medianAndMost = (times) => `${times.sort((a, b) => a - b)[times.length >> 1]} and ${times.at(-1)} ms`;

async function stepsASecond(page) {
  const rate = (task, workers) =>
    page.evaluate(async ([task, workers]) => {
      const play = (_, index) => storeManager.evaluate({ task, agent: "random", seeds: `${index * 2e4}..${(index + 1) * 2e4}` });
      const start = performance.now();
      const reports = await Promise.all(Array.from({ length: workers }, play));
      const steps = reports.flatMap(({ results }) => results[0].episodes).reduce((sum, { steps }) => sum + steps, 0);
      return (steps / (performance.now() - start) / 1e3).toFixed(2);
    }, [task, workers]);
  const cores = availableParallelism();
  await rate(TASKS[0], cores);
  for (const task of TASKS) report(`${task}, 1 and ${cores} workers`, `${await rate(task, 1)} and ${await rate(task, cores)} M steps a second`);
}

async function plannerAgainstNative(page) {
  for (const [task, seeds] of [["store/hard", "0..12"], ["store/market", "0..3"], ["perishables/medium", "0..8"], ["warehouse/gauntlet", "0..10"], ["grocery/month", "0..6"]]) {
    const native = await timed(() => execFileSync(PROGRAM, ["eval", "--task", task, "--agent", "planner", "--seeds", seeds, "--threads", "1"]));
    const wasm = await timed(() => page.evaluate((options) => storeManager.evaluate(options), { task, seeds, agent: "planner" }));
    report(`Planner on ${task}, wasm over native`, `${wasm} / ${native} ms = ${(wasm / native).toFixed(2)}`);
  }
}

async function hintsAndReview(page) {
  const hints = [];
  for (let done = false; !done; ) {
    const isIdle = hints.length % 3 === 2;
    const turn = await page.evaluate(async (isIdle) => {
      const start = performance.now();
      const action = await storeManager.hint();
      return { time: Math.round(performance.now() - start), done: storeManager.step(isIdle ? { action_type: "wait" } : action).done };
    }, isIdle);
    hints.push(turn.time);
    done = turn.done;
  }
  report("First hint, which starts the worker", `${hints[0]} ms`);
  report("Later hints, median and slowest", medianAndMost(hints.slice(1)));
  report("Review", `${await timed(() => page.evaluate(() => storeManager.review()))} ms`);
  report("Longest main-thread task meanwhile", await longestTask(page));
}

async function classResults(page) {
  await press(page, "Share");
  const links = [];
  for (let student = 0; student < 300; student++) {
    await page.getByLabel(/^Your name/).fill(`Student ${student}`);
    links.push(await page.getByLabel("Result link", { exact: true }).inputValue());
  }
  await press(page, "Class results");
  const time = await timed(async () => {
    await page.getByLabel("Add a file").setInputFiles({ name: "class.txt", mimeType: "text/plain", buffer: Buffer.from(links.join("\n")) });
    await page.getByRole("group", { name: "Standings" }).waitFor();
  });
  report("Ranking 300 results", `${time} ms`);
}

/** From each press of Next day to the frame that shows it. */
async function turns(page, name) {
  const times = await page.evaluate(async () => {
    const times = [];
    while (!document.querySelector("#verdict")) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      document.querySelector(".dock .next").click();
      await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
      times.push(Math.round(performance.now() - start));
    }
    return times;
  });
  report(`A day of ${name}, median and slowest`, medianAndMost(times));
}

async function firstMove(task) {
  const times = [];
  while (times.length < 7) {
    const page = await newPage({ viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true });
    const device = await page.context().newCDPSession(page);
    await device.send("Network.emulateNetworkConditions", SLOW_PHONE.network);
    await device.send("Emulation.setCPUThrottlingRate", { rate: SLOW_PHONE.slowdown });
    const time = await timed(async () => {
      await page.goto(`${site.url}#task=${task}`, { waitUntil: "commit" });
      await press(page, "Next day");
      await page.getByText(/^Day 1: /).waitFor({ state: "attached" });
    });
    times.push(time);
    await page.context().close();
  }
  report(`Slow phone's first move in ${task}, median and slowest`, medianAndMost(times));
}

async function loads(task, selector) {
  const page = await newPage();
  const before = site.requests.length;
  reportSize(`First load of ${task}`, await firstLoad(page, `${site.url}#task=${task}`, selector));
  await page.waitForFunction(() => window.storeManager);
  reportSize("  with all that follows unasked", site.requests.slice(before));
  await page.context().close();
}

function reportSize(name, files) {
  const { brotli, gzip } = weigh(files);
  report(`${name}, brotli and gzip`, `${Math.round(brotli)} and ${Math.round(gzip)} kB`);
}

await onPage("easy", (page) => stepsASecond(page).then(() => plannerAgainstNative(page)));
await onPage("hard", (page) => hintsAndReview(page).then(() => classResults(page)));
await onPage("grocery/month", hintsAndReview);
await onPage("grocery/season", (page) => press(page, "Give every product a rule").then(() => turns(page, "grocery/season")));
await onPage("year", (page) => turns(page, "store/year"));
for (const count of [20, 200]) {
  await onPage("easy", async (page) => {
    const products = Array.from({ length: count }, (_, index) => ({ name: `Item ${index}`, cost_price: 1, selling_price: 3, quantity: 90 }));
    await page.evaluate((scenario) => void storeManager.reset({ scenario }), { rules: "market", num_customers: 5 * count, products });
    report(`A hint with ${count} products`, `${await timed(() => page.evaluate(() => storeManager.hint()))} ms`);
    await turns(page, `${count} products`);
  });
}
await firstMove("store/easy");
await firstMove("grocery/month");
for (const task of ["store/easy", "grocery/month"]) await loads(task);
await loads("grocery/newsvendor", ".intro");
await loads("supply/easy", ".board");
for (const [name, pattern] of [["Dialogs and panels", /^split_extras/], ["The worker", /^worker/], ["Text encodings", /^split_encodings/], ["All for offline use", /^index|-\d+\./], ["The single file", /^store-manager/]]) {
  reportSize(name, readdirSync(inRepository("dist")).filter((file) => pattern.test(file)));
}
await browser.close();
site.close();
