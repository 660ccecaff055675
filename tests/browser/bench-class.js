// Times the ranking and marking of 300 students, each with a game of their own. See docs/contributors/performance.md.
import { chromium } from "@playwright/test";
import { Game, LESSONS } from "./fixtures.js";
import { serveSite } from "./server.js";
import { setAssignment } from "./teacher.js";

const STUDENTS = 300;
const site = await serveSite();
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const newPage = () => browser.newPage({ serviceWorkers: "block" });

/** A form's row for a student who orders about what sold, and now and then changes a price. */
async function playAs(student) {
  const find = async (selector) => {
    while (!document.querySelector(selector)) await new Promise((later) => setTimeout(later, 5));
    return document.querySelector(selector);
  };
  const field = await find(".briefing input");
  field.value = `s${student}`;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  field.form.requestSubmit();
  for (let seen = storeManager.observation(), day = 0, done = false; !done; day++) {
    const decide = ({ product_id, base_selling_price: price }) =>
      seen.levers.includes("restock")
        ? { action_type: "restock", product_id, restock_quantity: 5 + ((student * 7 + day * 13 + product_id * student) % 23) }
        : { action_type: "set_price", product_id, price: Math.round(price * (90 + ((student + day) % 20))) / 100 };
    let result = storeManager.step({ actions: seen.inventory.map(decide) });
    if (result.observation.error) result = storeManager.step({ action_type: "wait" });
    ({ observation: seen, done } = result);
  }
  const { value } = await find('[aria-label="Result link"]');
  localStorage.clear();
  (await find(".hand-in .who button")).click();
  return `s${student}@school.test,${value}`;
}

for (const task of process.argv[2]?.split(",") ?? ["month", ...LESSONS].map((name) => `grocery/${name}`)) {
  const [teacher, student] = [new Game(await newPage(), site.url), await newPage()];
  await new Game(student, await setAssignment(teacher, { task })).open();
  const rows = ["Email,Result"];
  for (let index = 0; index < STUDENTS; index++) rows.push(await student.evaluate(playAs, index));
  await student.close();

  const { page } = teacher;
  await teacher.button("Class results").click();
  await page.evaluate(() => {
    window.tasks = [0];
    new PerformanceObserver((list) => window.tasks.push(...list.getEntries().map(({ duration }) => duration))).observe({ type: "longtask" });
  });
  const start = performance.now();
  const secondsUntil = async (test) => {
    await page.waitForFunction(test, null, { polling: 100, timeout: 0 });
    return ((performance.now() - start) / 1e3).toFixed(1);
  };
  await page.getByLabel("Add a file").setInputFiles({ name: "form.csv", mimeType: "text/csv", buffer: Buffer.from(rows.join("\n")) });
  const ranked = await secondsUntil(() => document.querySelectorAll(".ranks tbody tr").length === 300);
  const marked = await secondsUntil(() => [...document.querySelectorAll(".ranks .mark")].every(({ textContent }) => /\d/.test(textContent)));
  const judged = await secondsUntil(() => document.querySelector(".teach").textContent.includes("quick review"));
  const longest = Math.round(await page.evaluate(() => Math.max(...window.tasks)));
  console.log(`${STUDENTS} of ${task}: ranked at ${ranked} s, marked at ${marked} s, mistakes at ${judged} s; longest task ${longest} ms`);
  await page.close();
}
await browser.close();
site.close();
