import { pathToFileURL } from "node:url";
import { expect, Game, holdBack, LESSONS, playEverything, sisterTasks, test as base } from "./fixtures.js";
import { dist, listen, serveSite } from "./server.js";

const test = base.extend({
  /** Opens an article on another origin that holds this HTML, and notes the messages that it gets. */
  article: async ({ page, allowed }, use) => {
    let body;
    const server = await listen((_, response) => {
      response.setHeader("Content-Type", "text/html");
      response.end(`<link rel=icon href=data:,><script>heard = []; onmessage = ({data}) => heard.push(data)</script>${body}`);
    });
    allowed.origins.push(server.origin);
    await use((html) => ((body = html), page.goto(server.origin)));
    server.close();
  },
});

const frameOf = (url, sandbox) => `<iframe src="${url}" sandbox="${sandbox}" width=600 height=640></iframe>`;
const press = (page, frame, name) => page.frameLocator("iframe").nth(frame).getByRole("button", { name, exact: true }).click();
const heard = (page, wanted) => page.evaluate((wanted) => window.heard.filter((data) => Object.keys(wanted).every((key) => data[key] === wanted[key])), wanted);

/** A frame shows its game a moment before it listens, so this waits until each embed says that it is ready. */
async function call(page, frame, name, argument) {
  await expect.poll(() => heard(page, { event: "ready" })).toHaveLength(await page.locator('iframe[src*="embed="]').count());
  const id = Math.random();
  await page.evaluate(([frame, message]) => frames[frame].postMessage(message, "*"), [frame, { type: "store-manager", id, call: name, argument }]);
  await expect.poll(() => heard(page, { id })).toHaveLength(1);
  return (await heard(page, { id }))[0];
}

for (const hasCors of [true, false]) {
  test(`the game and its hints work in a sandbox, from a host ${hasCors ? "with" : "without"} CORS`, async ({ page, article, allowed }) => {
    const site = await serveSite({ hasCors });
    allowed.origins.push(new URL(site.url).origin);
    // The test runner's own script, which blocks service workers, trips over the sandbox.
    allowed.errors.push(/serviceWorker/, ...(hasCors ? [] : [/CORS policy|Failed to load resource/]));
    await article(frameOf(`${site.url}#embed=1&task=market&hide=undo`, "allow-scripts"));
    await press(page, 0, "Hint");
    await press(page, 0, "Do it");
    await press(page, 0, "Next day");
    expect((await call(page, 0, "observation")).result.current_step).toBe(2);
    await expect(page.frameLocator("iframe").getByRole("button", { name: "Undo" })).toHaveCount(0);
    expect((await call(page, 0, "link")).result.startsWith(site.url)).toBe(true);
    site.close();
  });
}

test("every game and lesson plays in a sandboxed embed", async ({ page, article, allowed }) => {
  const site = await serveSite({ hasCors: true });
  allowed.origins.push(new URL(site.url).origin);
  allowed.errors.push(/serviceWorker/);
  await article(frameOf(`${site.url}#embed=1`, "allow-scripts"));
  await expect.poll(() => heard(page, { event: "ready" })).toHaveLength(1);
  await playEverything(new Game(page.frames()[1]));
  for (const task of sisterTasks()) {
    await call(page, 0, "reset", { task });
    expect((await call(page, 0, "replay")).result).toMatchObject({ task, actions: [] });
  }
  site.close();
});

test("an embed reports its height at once, and the steps that came before it was ready", async ({ game, page, article }) => {
  const release = await holdBack(page, /split_rest/);
  await article(frameOf(`${game.url}#embed=1`, "allow-scripts allow-same-origin"));
  await press(page, 0, "Next day");
  await expect.poll(async () => (await heard(page, { event: "height" })).length).toBeGreaterThan(0);
  expect(await heard(page, { event: "ready" })).toEqual([]);
  release();
  await call(page, 0, "step", { action_type: "wait" });
  expect((await heard(page, { event: "step" })).map(({ result }) => result.observation.current_step)).toEqual([1, 2]);
});

test("two embeds disturb neither each other nor the reader's game", async ({ game, page }) => {
  await game.open("#task=hard");
  await game.wait(3);
  const stored = () => page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));
  const before = await stored();
  await page.evaluate((html) => {
    window.heard = [];
    addEventListener("message", ({ data }) => window.heard.push(data));
    document.body.insertAdjacentHTML("beforeend", html);
  }, frameOf(`${game.url}?frame#embed=1`, "allow-scripts allow-same-origin").repeat(2));
  await press(page, 0, "Next day");
  await press(page, 1, "Use the dark theme");
  const days = async (frame) => (await call(page, frame, "replay")).result.actions.length;
  expect([await days(0), await days(1)]).toEqual([1, 0]);
  expect(await stored()).toBe(before);
});

test("the snippet sizes its frame, and the page around it hears each step and the end", async ({ game, page, article }) => {
  await game.open("#task=expert");
  await game.button("Share").click();
  await game.button("Embed").click();
  await article(await page.getByLabel("HTML").inputValue());
  await expect.poll(() => heard(page, { event: "ready" })).toHaveLength(1);
  const overflow = () => page.frames()[1].evaluate(() => document.body.offsetHeight - innerHeight);
  await expect.poll(async () => Math.abs(await overflow())).toBeLessThanOrEqual(1);

  let steps = 1;
  while (!(await call(page, 0, "step", { action_type: "wait" })).result.done) steps++;
  expect([(await heard(page, { event: "step" })).length, (await heard(page, { event: "end" })).length]).toEqual([steps, 1]);
  expect((await call(page, 0, "reset", { task: "nope" })).error).toContain("unknown task");
});

test("messages reach no key, no model and no game but an embed's", async ({ game, page }) => {
  await game.open();
  await page.evaluate(([html]) => {
    localStorage.setItem("store-manager/setting/model", JSON.stringify({ format: 1, key: "sk-remembered", name: "m" }));
    window.heard = [];
    addEventListener("message", ({ data }) => window.heard.push(data));
    document.body.insertAdjacentHTML("beforeend", html);
  }, [["embed=1&agent=llm", "agent=llm"].map((settings) => frameOf(`${game.url}?frame#${settings}`, "allow-scripts allow-same-origin")).join("")]);
  for (const frame of [0, 1]) {
    await press(page, frame, "Model settings");
    await expect(page.frameLocator("iframe").nth(frame).getByLabel("API key")).toHaveValue("");
  }
  await page.waitForFunction(() => frames[1].storeManager);
  await page.evaluate(() => frames[1].postMessage({ type: "store-manager", id: "unembedded", call: "replay" }, "*"));
  expect((await call(page, 0, "settings")).error).toContain("no call named");
  expect((await call(page, 0, "evaluate", { task: "easy", agent: "llm" })).error).toContain("cannot call a language model");
  expect(await heard(page, { id: "unembedded" })).toEqual([]);
});

test("the example post has no script, and its figures show what its text says", async ({ game, page }) => {
  await page.goto(`${game.url}blog/`);
  await expect(page.locator("script")).toHaveCount(0);
  const facts = [/\$0.90.*\$5.00.*0 to 160/, /\$3.90.*\$5.00.*0 to 180/, /22 ± .*4 days/];
  for (const [index, stated] of facts.entries()) {
    await page.locator("iframe").nth(index).scrollIntoViewIfNeeded();
    await press(page, index, "Run to the end");
    const figure = page.frameLocator("iframe").nth(index);
    await expect(figure.locator("dl")).toHaveText(stated);
    await expect(figure.getByRole("button", { name: "Run again" })).toBeVisible();
    const [yours, average] = (await figure.locator(".scores b").allInnerTexts()).map((text) => Number(text.replace(/[$,]/g, "").replace("−", "-")));
    expect(yours).toBeGreaterThan(average);
  }
});

for (const width of [360, 680]) {
  test(`each lesson's figure keeps its height at ${width} px in a sandbox, with nothing cut off`, async ({ page, article, allowed }) => {
    const site = await serveSite({ hasCors: true });
    allowed.origins.push(new URL(site.url).origin);
    allowed.errors.push(/serviceWorker/);
    const address = (lesson) => `${site.url}#embed=figure&versus=usual&lesson=${lesson}`;
    await article(`<iframe src="${address(LESSONS[0])}" sandbox=allow-scripts style="width:${width}px;height:520px;border:0"></iframe>`);
    const figure = page.frameLocator("iframe");
    const measure = () =>
      figure.locator(".blog-figure").evaluate((it) => ({
        size: [document.body.offsetHeight, it.scrollHeight, document.documentElement.scrollWidth],
        hasRoomToDraw: it.querySelector(".sketch svg").getBoundingClientRect().bottom < it.querySelector(".scores").getBoundingClientRect().top,
      }));
    for (const lesson of LESSONS) {
      await page.locator("iframe").evaluate((frame, url) => (frame.src = url), address(lesson));
      await expect(figure.getByRole("link", { name: "Full lesson" })).toHaveAttribute("href", new RegExp(`#lesson=${lesson}&`));
      for (const move of [null, "Next day", "Run to the end", "Start over"]) {
        if (move) await press(page, 0, move);
        expect(await measure(), `${lesson} after ${move}`).toEqual({ size: [500, 500, width], hasRoomToDraw: true });
      }
    }
    expect(new Set((await heard(page, { event: "height" })).map(({ height }) => height))).toEqual(new Set([500]));
    site.close();
  });
}

test("a figure's second run stands beside its first, on the same customers", async ({ game, page }) => {
  await game.open("#embed=figure&lesson=newsvendor&choice=80");
  const scores = page.locator(".scores b");
  await game.button("Run to the end").click();
  await expect(game.button("Run again")).toBeVisible();
  const first = await scores.first().innerText();
  await page.getByRole("spinbutton").fill("130");
  await game.button("Run again").click();
  await expect(scores.last()).toHaveText(first);
  await expect(scores.first()).not.toHaveText(first);
  await game.expectAccessible();
  await game.open("#embed=figure&lesson=newsvendor&choice=80&versus=80");
  await game.reload();
  await game.button("Run to the end").click();
  await expect(scores).toHaveText([first, first]);
});

test("a figure with a wrong setting says which", async ({ game }) => {
  const causes = { "task=store/easy": "it needs a lesson", "lesson=pricing&versus=99": 'in versus, "99" is not usual', "product=kale": "has Croissants and Salmon" };
  for (const [settings, cause] of Object.entries(causes)) {
    await game.open(`#embed=figure&${settings}`);
    await expect(game.alert).toContainText(cause);
  }
});

for (const task of ["store/hard", "grocery/month"]) {
  test(`an embed of ${task} shows a picked product's controls in view, without growing`, async ({ game, page, article }) => {
    await article(`<iframe src="${game.url}#embed=1&task=${task}" style="width:680px;height:1400px"></iframe>`);
    const embed = page.frameLocator("iframe");
    const height = () => embed.locator("body").evaluate((body) => body.offsetHeight);
    await embed.locator("[data-product]").first().waitFor();
    const before = await height();
    await embed.locator("[data-product]").last().click();
    await expect(embed.locator(".controls.open")).toBeInViewport({ ratio: 0.99 });
    expect(await height()).toBeLessThanOrEqual(before);
  });
}

test("the single file plays from disk, hints included", async ({ page, allowed }) => {
  allowed.origins.length = 0;
  allowed.origins.push("null");
  const game = new Game(page, pathToFileURL(`${dist}/store-manager.html`).href);
  await game.open("#task=hard");
  await game.button("Hint").click();
  await game.button("Do it").click();
  await game.reload();
  expect(await game.actions()).toHaveLength(1);
  await playEverything(game);
});
