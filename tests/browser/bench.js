// Times the built page in Chromium, and weighs its first load. See docs/performance.md.
import { readdirSync, readFileSync } from "node:fs";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { serveSite } from "./server.js";

const site = await serveSite();
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const page = await (await browser.newContext({ serviceWorkers: "block", reducedMotion: "reduce" })).newPage();
const press = (name) => page.getByRole("button", { name, exact: true }).click();
const report = (name, figure) => console.log(`${name.padEnd(44)}${figure}`);
await page.goto(`${site.url}#task=store/hard`);
await page.waitForFunction(() => window.storeManager);

const { hints, review, longestTask } = await page.evaluate(async () => {
  let longestTask = 0;
  const observer = new PerformanceObserver((tasks) => tasks.getEntries().forEach(({ duration }) => (longestTask = Math.max(longestTask, duration))));
  observer.observe({ type: "longtask" });
  const timed = async (work) => {
    const start = performance.now();
    return [await work(), Math.round(performance.now() - start)];
  };
  const hints = [];
  for (let done = false; !done; ) {
    const [action, time] = await timed(storeManager.hint);
    hints.push(time);
    ({ done } = storeManager.step(hints.length % 3 ? action : { action_type: "wait" }));
    await new Promise(requestAnimationFrame);
  }
  return { hints, review: (await timed(storeManager.review))[1], longestTask };
});
const later = hints.slice(1).sort((a, b) => a - b);
report("First hint, which starts the worker", `${hints[0]} ms`);
report("Later hints, median and slowest", `${later[later.length >> 1]} and ${later.at(-1)} ms`);
report("Review", `${review} ms`);
report("Longest main-thread task meanwhile", longestTask ? `${Math.round(longestTask)} ms` : "under 50 ms");

await press("Share");
const links = [];
for (let student = 0; student < 300; student++) {
  await page.getByLabel(/^Your name/).fill(`Student ${student}`);
  links.push(await page.getByLabel("Result link", { exact: true }).inputValue());
}
await press("Class results");
const start = performance.now();
await page.getByLabel("Add a file").setInputFiles({ name: "class.txt", mimeType: "text/plain", buffer: Buffer.from(links.join("\n")) });
await page.getByRole("group", { name: "Standings" }).waitFor();
report("Ranking 300 results", `${Math.round(performance.now() - start)} ms`);
await browser.close();
site.close();

const dist = new URL("../../dist/", import.meta.url);
for (const [name, pattern] of [["First load", /^(index|app-)/], ["The worker", /^worker-/]]) {
  const files = readdirSync(dist).filter((file) => pattern.test(file)).map((file) => readFileSync(new URL(file, dist)));
  const size = (pack) => Math.round(files.reduce((sum, bytes) => sum + pack(bytes).length, 0) / 1000);
  report(`${name}, brotli and gzip`, `${size(brotliCompressSync)} and ${size((bytes) => gzipSync(bytes, { level: 9 }))} kB`);
}
