// Weighs files of the built site as a host would send them.
import { readFileSync } from "node:fs";
import { brotliCompressSync, gzipSync } from "node:zlib";

/** Each name is a path under dist. The sizes are in kB. */
export function weigh(names) {
  const files = names.map((name) => readFileSync(new URL(`../../dist/${name || "index.html"}`, import.meta.url)));
  const size = (pack) => files.reduce((sum, bytes) => sum + pack(bytes).length, 0) / 1000;
  return { brotli: size(brotliCompressSync), gzip: size((bytes) => gzipSync(bytes, { level: 9 })) };
}

/** Gives a list that grows by each file that the page fetches from the site. */
export function watchFetches(page, url) {
  const names = [];
  page.on("request", (request) => request.url().startsWith(url) && names.push(request.url().slice(url.length).split("#")[0]));
  return names;
}
