import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, Game, playEverything, test } from "./fixtures.js";
import { dist, serveSite } from "./server.js";

test.use({ serviceWorkers: "allow" });

async function visit(page, allowed) {
  const folder = test.info().outputPath("site");
  cpSync(dist, folder, { recursive: true });
  const site = await serveSite({ folder });
  allowed.origins.push(new URL(site.url).origin);
  const game = new Game(page, site.url);
  await game.open();
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  return { game, folder, site };
}

/** Gives every hashed file another name, as a new build would, and the page another title. */
function publishAnew(folder) {
  const renamed = (text) => text.replace(/-(?=\d+\.(js|wasm)\b)/g, "-0");
  for (const name of readdirSync(folder)) renameSync(join(folder, name), join(folder, renamed(name)));
  for (const name of ["index.html", "service-worker.js"]) {
    const text = renamed(readFileSync(join(folder, name), "utf8"));
    writeFileSync(join(folder, name), text.replace("<title>", "<title>New ").replace('RELEASE = "', 'RELEASE = "new'));
  }
}

test("after one visit the game reloads, hints and opens its other parts with its server stopped", async ({ page, allowed }) => {
  const { game, site } = await visit(page, allowed);
  await game.wait(2);
  site.close();
  await game.reload();
  await game.button("Hint").click();
  await game.button("Do it").click();
  expect(await game.actions()).toHaveLength(3);
  await game.openPicker();
  await game.button("Warehouse robot").click();
  await page.getByRole("button", { name: /^Single pick/ }).click();
  await expect(game.button("Hint")).toBeVisible();
});

test("each file is fetched once, and then every game and lesson plays with the server stopped", async ({ page, allowed }) => {
  const { game, site } = await visit(page, allowed);
  const isProgram = (name) => /-\d+\.(js|wasm)$/.test(name);
  expect(site.requests.filter(isProgram).sort()).toEqual(readdirSync(dist).filter(isProgram).sort());
  expect(await page.evaluate(() => caches.keys())).toHaveLength(1);
  site.close();
  await game.reload();
  await playEverything(game);
});

test("the next visit gets a new release, and an open game goes on", async ({ page, context, allowed }) => {
  const { game, folder, site } = await visit(page, allowed);
  publishAnew(folder);
  const next = new Game(await context.newPage(), game.url);
  const replaced = page.evaluate(() => new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = () => resolve())));
  await next.open();
  await expect(next.page).toHaveTitle("New Store Manager");
  await next.page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await replaced;

  site.close();
  expect(await game.call("hint")).toHaveProperty("action_type");
  await next.reload();
  await expect(next.page).toHaveTitle("New Store Manager");
  expect(await next.call("hint")).toHaveProperty("action_type");
});

test("a proxy's block page gives way to the kept game", async ({ page, allowed }) => {
  const { game, site } = await visit(page, allowed);
  await game.wait(2);
  for (const status of [403, 404, 451]) {
    site.blockWith(status);
    await game.reload();
    expect(await game.actions()).toHaveLength(2);
  }
  site.close();
});
