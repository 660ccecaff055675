import { writeFileSync } from "node:fs";
import jsQR from "jsqr";
import { dollars, expect, Game, native, test } from "./fixtures.js";

async function readQrCode(page) {
  const png = await page.getByRole("img", { name: "The link as a QR code" }).screenshot();
  const { pixels, width, height } = await page.evaluate(async (base64) => {
    const picture = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
    const { width, height } = picture;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(picture, 0, 0);
    return { pixels: context.getImageData(0, 0, width, height).data.join(), width, height };
  }, png.toString("base64"));
  return jsQR(Uint8ClampedArray.from(pixels.split(",")), width, height).data;
}

/** A student in a browser of their own, who orders this much bread on day 3. */
async function handIn(browser, challenge, name, units) {
  const context = await browser.newContext();
  const student = new Game(await context.newPage(), challenge);
  await student.open();
  await student.wait(2);
  await student.reload();
  for (const help of ["Hint", "Undo", "Watch"]) await expect(student.button(help)).toHaveCount(0);
  await student.call("step", { action_type: "restock", product_id: 1, restock_quantity: units });
  await student.playOut();
  await student.page.getByLabel(/^Your name/).fill(name);
  await student.expectAccessible();
  const result = { name, link: await student.page.getByLabel("Result link", { exact: true }).inputValue(), ...(await student.observation()) };
  await context.close();
  return result;
}

test("a class: a challenge, three students, standings and CSV", async ({ game, page, browser }) => {
  await game.open("#task=easy&seed=42");
  await game.wait(3);
  await game.button("Share").click();
  await game.button("Set a challenge").click();
  const challenge = await page.getByLabel("Challenge link").inputValue();
  expect(await readQrCode(page)).toBe(challenge);

  const results = [];
  for (const [name, units] of [["=1+1", 5], ["<b>Zoë</b>", 60], ["Student, C", 30]]) results.push(await handIn(browser, challenge, name, units));
  const [a, b, c] = results.map((result) => result.link);
  const chat = `[9:02] teacher: go! ${challenge}\n[9:20] done (${a}).\n[9:21] <${b}> lol\n[9:22] ${c.slice(0, -20)}\n[9:23] sorry: ${c}, and again ${a}`;
  await game.button("Class results").click();
  await page.getByLabel(/^Paste any text/).fill(chat);

  results.sort((x, y) => y.cumulative_profit - x.cumulative_profit);
  const rows = page.getByRole("group", { name: "Standings" }).locator("tbody tr");
  await expect(rows).toHaveText(results.map(({ name, cumulative_profit, score }, index) => `${index + 1}${name}${dollars(cumulative_profit)}${score === 1 ? "reached" : "missed"}`));
  await expect(page.getByRole("group", { name: "Not counted" }).locator("tbody tr")).toHaveText([/Line 4.*cut short/, /Line 5.*a repeat/]);
  await expect(page.getByText("From a quick review of 3 games.")).toBeVisible();
  await expect(page.getByRole("group", { name: "Commonest mistakes" })).toContainText("Did not reorder");
  await expect(page.locator(".spread")).toContainText("Planner $");
  await game.expectAccessible();

  const csv = String(await game.download("Download CSV")).replace("\ufeff", "");
  expect(csv).toContain(`\n1,${results[0].name},${results[0].score === 1 ? "1.0" : results[0].score},${results[0].cumulative_profit},`);
  expect(csv).toContain(",'=1+1,");
  const file = test.info().outputPath("chat.txt");
  writeFileSync(file, chat);
  expect(native(["class", file, "--csv"])).toBe(csv);
});

test("a challenge begins afresh, without its hidden helps, and goes on in a later visit", async ({ game, page, context }) => {
  await game.open("#task=easy&agent=wait");
  await expect.poll(game.actions).not.toEqual([]);
  await game.button("Share").click();
  await game.button("Set a challenge").click();
  const challenge = await page.getByLabel("Challenge link").inputValue();
  await page.goto(challenge);
  await expect.poll(game.actions).toEqual([]);
  await expect(game.button("Step")).toHaveCount(0);

  await game.wait(4);
  await page.close();
  const later = new Game(await context.newPage(), game.url);
  await later.open("#task=hard");
  await later.wait(1);
  await later.page.goto(challenge);
  await expect.poll(later.actions).toHaveLength(4);
  expect(later.page.url()).not.toContain("agent");

  await later.wait(1);
  const plain = new Game(await context.newPage(), game.url);
  await plain.open();
  await plain.reload();
  await expect(plain.page.getByText(/^Challenge: Make/)).toBeVisible();
  await expect(plain.button("Hint")).toHaveCount(0);

  const next = new Game(await context.newPage(), challenge);
  await next.open();
  await next.button("Start over").click();
  await next.reload();
  expect(await next.actions()).toEqual([]);
  await expect(next.page.getByText(/^Challenge: Make/)).toBeVisible();

  await next.page.goto(challenge.slice(0, -5));
  await expect(next.alert).toContainText("cut short");
  await expect(next.button("Hint")).toBeVisible();
});

test("a challenge that is taken from the recent games is still one", async ({ game, page, context }) => {
  await game.open("#task=easy");
  await game.button("Share").click();
  await game.button("Set a challenge").click();
  await page.goto(await page.getByLabel("Challenge link").inputValue());
  await expect(game.button("Hint")).toHaveCount(0);
  await game.wait(2);

  const later = new Game(await context.newPage(), game.url);
  await later.open("#task=hard");
  await later.openPicker();
  await later.button("Easy, seed 42, day 3").click();
  for (const then of [() => {}, () => later.reload()]) {
    await then();
    await expect(later.page.getByText(/^Challenge: Make/)).toBeVisible();
    await expect(later.button("Hint")).toHaveCount(0);
    expect(await later.actions()).toHaveLength(2);
  }
});

test("300 results are ranked while the page goes on answering", async ({ game, page }) => {
  await game.open("#task=hard");
  await game.playOut();
  await game.button("Share").click();
  await page.getByLabel(/^Your name/).waitFor();
  const links = await page.evaluate(async () => {
    const links = [];
    for (let student = 0; student < 300; student++) {
      const name = document.querySelector("dialog input");
      name.value = `Student ${student}`;
      name.dispatchEvent(new Event("input", { bubbles: true }));
      await new Promise((drawn) => setTimeout(drawn));
      links.push(document.querySelector('[aria-label="Result link"]').value);
    }
    return links;
  });
  await game.button("Class results").click();
  await page.getByLabel("Add a file").setInputFiles({ name: "form.csv", mimeType: "text/csv", buffer: Buffer.from(links.join(",\r\n")) });
  await expect(page.getByRole("group", { name: "Standings" }).locator("tbody tr")).toHaveCount(300);
  expect(await game.observation()).toHaveProperty("inventory");
  await expect(page.getByText(/Judged [1-9]\d* of 300|review of 300/)).toBeVisible();
});
