// Plays a log back in the page, and then lets the model that the environment names play store/expert
// there. See scripts/real-model.
import { readFileSync } from "node:fs";
import { chromium, expect } from "@playwright/test";
import { serveSite } from "./server.js";

const { API_BASE_URL, MODEL_NAME, API_KEY, CHROMIUM } = process.env;
const site = await serveSite();
const browser = await chromium.launch({ executablePath: CHROMIUM });
const page = await browser.newPage();
const press = (name) => page.getByRole("button", { name, exact: true }).click();

const log = JSON.parse(readFileSync(process.argv[2], "utf8"));
await page.goto(site.url);
await press("Watch");
await page.getByLabel("Speed").selectOption("Flat out");
await page.getByLabel("Open a log").setInputFiles(process.argv[2]);
await expect(page.locator(".move-price")).toHaveCount(log.steps.length, { timeout: 60_000 });
expect(await page.evaluate(() => storeManager.replay())).toEqual(log.replay);
console.log(await page.locator(".log").innerText());

await page.goto(`${site.url}#task=store/expert&agent=llm`);
await press("Model settings");
await page.getByLabel("Base URL").fill(API_BASE_URL);
await page.getByLabel("Model", { exact: true }).fill(MODEL_NAME);
await page.getByLabel("API key").fill(API_KEY);
await page.getByText("Prompt and limits").click();
await page.getByLabel("Token cap").fill("80");
await page.getByLabel(/enforce the action's schema/).check();
await press("Done");
await press("Play");
await page.locator("#verdict, [role=alert]").first().waitFor({ timeout: 0 });

console.log(await page.locator(".log").innerText());
console.log(await page.locator(".verdict, [role=alert]").first().innerText());
process.exitCode = (await page.locator("#verdict").count()) ? 0 : 1;
await browser.close();
site.close();
