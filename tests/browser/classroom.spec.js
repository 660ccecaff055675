import { readFileSync, writeFileSync } from "node:fs";
import jsQR from "jsqr";
import { dollars, expect, Game, inRepository, native, test } from "./fixtures.js";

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

const sample = (name) => readFileSync(inRepository("tests/links/class", name), "utf8");
const standings = (page) => page.getByRole("group", { name: "Standings" }).locator("tbody th");

async function expectChallengeWithoutHelps(game) {
  await expect(game.page.getByText(/^Challenge: /)).toBeVisible();
  for (const help of ["Hint", "Undo", "Watch"]) await expect(game.button(help)).toHaveCount(0);
}

test("a challenge keeps its helps hidden as a file, as a link to the game, and with a tracker on its link", async ({ game, page, browser }) => {
  const products = Array.from({ length: 40 }, (_, index) => ({ name: `P${index ** 5}`, cost_price: 1 + index / 7, selling_price: 9 + index / 3, quantity: 50 + index }));
  await game.open();
  await game.call("reset", { scenario: { products } });
  await game.button("Share").click();
  await game.button("Set a challenge").click();
  const challenge = new URL(await page.getByLabel("Challenge link").inputValue()).hash;
  const file = await game.download("Download the challenge");
  const newStudent = async (fragment) => {
    const student = new Game(await browser.newPage(), game.url);
    await student.open(fragment);
    return student;
  };
  const openFile = async (buffer) => {
    const student = await newStudent();
    await student.openPicker();
    await student.page.getByLabel("Open a scenario or replay").setInputFiles({ name: "game.json", mimeType: "application/json", buffer });
    await expectChallengeWithoutHelps(student);
    return student;
  };

  const student = await openFile(file);
  await student.wait(2);
  await student.reload();
  await expectChallengeWithoutHelps(student);
  await student.open("#hide=&tsak=1");
  await expect(student.alert).toContainText("not a setting");
  await expectChallengeWithoutHelps(student);
  await student.button("Share").click();
  const linked = await newStudent(new URL(await student.page.getByLabel("Link to this game").inputValue()).hash);
  await expectChallengeWithoutHelps(linked);
  expect(await linked.actions()).toHaveLength(2);
  await openFile(await student.download("Replay"));

  for (const added of ["&fbclid=abc", "?utm_source=x&utm_medium=y", "&from=chat"]) await expectChallengeWithoutHelps(await newStudent(challenge + added));
  await game.open("#task=store/hard&seed=3&gclid=abc");
  expect(await game.call("replay")).toMatchObject({ task: "store/hard", seed: 3 });
  await Promise.all(browser.contexts().filter((context) => context !== page.context()).map((context) => context.close()));
});

test("Class results ranks a file added after a link, offers other challenges, and survives a reload", async ({ game, page }) => {
  await game.open("#open=class");
  await page.getByLabel(/^Paste any text/).fill(sample("odd-names.txt").split("\n")[0]);
  await page.getByLabel("Add a file").setInputFiles(inRepository("tests/links/class/wrapped.txt"));
  await expect(standings(page)).toHaveCount(2);
  await page.getByLabel("Challenge to rank").selectOption({ label: "Easy, seed 42 (1 result)" });
  await expect(standings(page)).toHaveText(["Ann"]);
  await game.expectAccessible();
  await game.reload();
  await expect(standings(page)).toHaveText(["Ann"]);
});

test("the name for a hand-in survives Review and a reload", async ({ game, page }) => {
  await game.open();
  await game.button("Share").click();
  await game.button("Set a challenge").click();
  await page.goto(await page.getByLabel("Challenge link").inputValue());
  await game.playOut(() => game.wait(1));
  await page.getByLabel(/^Your name/).fill("Student A");
  await game.button("Review").click();
  await game.button("Close the review").click();
  await expect(page.getByLabel(/^Your name/)).toHaveValue("Student A");
  await game.reload();
  await expect(page.getByLabel(/^Your name/)).toHaveValue("Student A");
});

test("a link that takes long to play shows progress, can be cancelled, and holds up no later visit", async ({ game, page, context }) => {
  await game.open();
  await game.wait(2);
  await page.goto("about:blank");
  await game.open(sample("heavy-link.txt").trim());
  const progress = page.getByRole("progressbar", { name: "Moves played" });
  const share = () => progress.evaluate((bar) => bar.value);
  await expect.poll(share).toBeGreaterThan(await share());

  const later = new Game(await context.newPage(), game.url);
  await later.open();
  await expect(later.page.getByRole("progressbar")).toHaveCount(0);
  expect(await later.actions()).toHaveLength(2);
  await game.button("Cancel").click();
  await game.reload();
  await expect(progress).toHaveCount(0);
  expect(await game.actions()).toHaveLength(2);
});

test("a large game is played to its end in slices, and at once for a script", async ({ game, page }) => {
  const products = Array(500).fill({ name: "Tea", cost_price: 1, selling_price: 3, quantity: 1_000_000 });
  await game.open();
  await game.call("reset", { scenario: { rules: "market", num_customers: 100_000, max_steps: 1000, products } });
  await game.wait(3);
  const replay = await game.call("replay");
  // Each reading of the clock finds a second gone, as if every move took that long.
  await page.addInitScript(() => {
    let time = Date.now();
    Date.now = () => (time += 1000);
  });
  await game.reload();
  await expect(page.locator(".day")).toHaveText("Day 4 of 1000");
  await page.addInitScript(() => (window.setTimeout = () => 0));
  await game.reload();
  await expect(game.button("Cancel")).toBeVisible();
  expect(await game.call("replay")).toEqual(replay);
});

test("a profit just short of the target is not printed as the target", async ({ game, page }) => {
  const tea = { name: "Tea", cost_price: 1, selling_price: 2, quantity: 10, holding_cost_rate: 0.0002 };
  await game.open();
  await game.call("reset", { scenario: { max_steps: 1, profit_target: 10, products: [tea] } });
  await game.wait(1);
  const { cumulative_profit } = await game.observation();
  expect([cumulative_profit < 10, dollars(cumulative_profit)]).toEqual([true, "$10.00"]);
  const link = (await game.call("link")).replace("replay=", "result=");
  await game.open("#open=class");
  await page.getByLabel(/^Paste any text/).fill(link);
  await expect(page.getByRole("group", { name: "Standings" }).locator("tbody tr")).toHaveText("1No name$9.99missed");
});

async function takeUpChallenge(game) {
  await game.open();
  await game.button("Share").click();
  await game.button("Set a challenge").click();
  const link = await game.page.getByLabel("Challenge link").inputValue();
  await game.page.goto(link);
  await expectChallengeWithoutHelps(game);
  return link;
}

test("the helps cannot be switched on for an attempt, during it or after it", async ({ game, page, context }) => {
  const link = await takeUpChallenge(game);
  await game.wait(3);
  await page.goto(link.replace(/hide=[^&]*&/, ""));
  await expect(game.button("Hint")).toBeVisible();
  expect(await game.actions()).toEqual([]);
  await page.goto(link);
  await expect.poll(game.actions).toHaveLength(3);
  await game.playOut(() => game.wait(1));

  const later = new Game(await context.newPage(), game.url);
  await later.open();
  await expectChallengeWithoutHelps(later);
  await later.page.getByRole("button", { name: /^Next task/ }).click();
  await later.reload();
  await expect(later.button("Hint")).toBeVisible();
});

test("after Play again, Share leads back to the finished attempt", async ({ game, page }) => {
  await takeUpChallenge(game);
  await game.playOut(() => game.wait(1));
  const finished = await game.call("replay");
  await game.button("Play again").click();
  await expect(page.getByText("Your finished attempt is kept.")).toBeVisible();
  await game.wait(1);
  await game.button("Share").click();
  await game.button("Go back to $74.15").click();
  expect(await game.call("replay")).toEqual(finished);
});
