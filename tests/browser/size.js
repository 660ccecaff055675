// Weighs files of the built site as a host would send them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { dist } from "./server.js";

/** Each name is a path in the site. The sizes are in kB. */
export function weigh(names) {
  const files = names.map((name) => readFileSync(join(dist, name || "index.html")));
  const size = (pack) => files.reduce((sum, bytes) => sum + pack(bytes).length, 0) / 1000;
  return { brotli: size(brotliCompressSync), gzip: size((bytes) => gzipSync(bytes, { level: 9 })) };
}

/** Opens an address, and gives each file that the page had asked for when `selector` first matched. */
export async function firstLoad(page, address, selector = "[data-product]") {
  await page.addInitScript((selector) => {
    const [asked, { fetch }] = [[], window];
    window.fetch = (url) => (asked.push(url), fetch(url));
    window.firstLoad = new Promise((resolve) => {
      const arrived = () => performance.getEntriesByType("resource").map(({ name }) => name);
      const check = () => document.querySelector(selector) && resolve([...asked, ...arrived()]);
      new MutationObserver(check).observe(document, { childList: true, subtree: true });
    });
  }, selector);
  await page.goto(address, { waitUntil: "commit" });
  const urls = await page.evaluate(() => window.firstLoad);
  return ["index.html", ...new Set(urls.map((url) => url.split("/").at(-1)))];
}
