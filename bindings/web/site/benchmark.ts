// Measures the built site in Chromium beside the command, and prints Markdown.
// Usage: npx tsx site/benchmark.ts PATH_OF_A_RELEASE_BUILD [PATTERN]

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { chromium, type Page } from "@playwright/test";
import { preview } from "vite";
import { launchOptions } from "./chromium.ts";

const [command = "lasker", pattern = ""] = process.argv.slice(2);
const rules = (name: string): string => readFileSync(new URL(`../../../benches/${name}.game`, import.meta.url), "utf8");

/** Each is a row's name, its rules and its question. The general suite is smaller than in peers.py. */
const WORK: [string, string, string][] = [
  ...[
    "grundy(subtract_square(3000000))",
    "subtract_square(40000000) is P",
    "grundy(grundys_game(400000))",
    'grundy(octal["0.007"](100000))',
    'grundy(octal["0.6"](400000))',
    "grundy(wythoff(5000, 5000))",
    "three_heaps_total(400)",
    "wythoff_grundy_total(3000)",
  ].map((question): [string, string, string] => ["engine", rules("workloads"), question]),
  ...[
    "connect_four_total(4)",
    "clobber_total(10)",
    "scoring_nim_total(30)",
    "pursuit_total(9)",
    "runs_total(11)",
    "take_away_total(8)",
    "ladder_kayles_total(62)",
    "aliquot_total(1000000)",
  ].map((question): [string, string, string] => ["general", rules("general"), question]),
];

const server = await preview({ preview: { host: "127.0.0.1", port: 0 } });
const address = server.resolvedUrls?.local[0] ?? "";

/** A new browser has nothing cached or compiled. */
async function inBrowser<T>(work: (page: Page) => Promise<T>): Promise<T> {
  const browser = await chromium.launch(launchOptions);
  return work(await browser.newPage()).finally(() => browser.close());
}

async function firstVisit(page: Page): Promise<[number, Buffer[]]> {
  const paths = new Set<string>();
  page.on("request", (request) => request.url().startsWith(address) && paths.add(request.url()));
  await page.goto(address, { waitUntil: "commit" });
  const shown = await page.waitForFunction(() => document.querySelector(".rich") && performance.now());
  await page.waitForSelector("[aria-busy=false]");
  const bodies = [...paths].map(async (path) => Buffer.from(await (await fetch(path)).arrayBuffer()));
  return [Number(await shown.jsonValue()) / 1000, await Promise.all(bodies)];
}

async function answer(page: Page, text: string): Promise<[number, string]> {
  await page.goto(`${address}#gzip=${gzipSync(text).toString("base64url")}`);
  await page.waitForSelector("[aria-busy=false]", { timeout: 0 });
  const [status, plain] = await Promise.all([page.textContent("#status"), page.textContent(".plain, .message")]);
  return [Number(/[\d.]+/.exec(status ?? "")?.[0]), plain ?? ""];
}

const visits = [];
for (let run = 0; run < 5; run++) visits.push(await inBrowser(firstVisit));
const [seconds = 0, bodies = []] = visits.sort((a, b) => a[0] - b[0])[2] ?? [];
const size = (pack: (body: Buffer) => Buffer): string =>
  `${(bodies.reduce((sum, body) => sum + pack(body).length, 0) / 1e6).toFixed(2)} MB`;
console.log(`First answer: ${seconds.toFixed(2)} s, the median of 5.`);
console.log(
  `Download: ${size(brotliCompressSync)} with Brotli, ${size((body) => gzipSync(body, { level: 9 }))} with gzip.\n`,
);

console.log("| suite | work | command s | browser s | ratio |\n|---|---|--:|--:|--:|");
for (const [suite, definitions, question] of WORK.filter((row) => new RegExp(pattern).test(`${row[0]} ${row[2]}`))) {
  const [text, start] = [`${definitions}\n${question}`, performance.now()];
  const expected = execFileSync(command, ["-"], { input: text, encoding: "utf8" });
  const own = (performance.now() - start) / 1000;
  const [there, found] = await inBrowser((page) => answer(page, text));
  if (found !== expected) throw new Error(`${question} is ${found} in the browser, and ${expected} by the command`);
  console.log(`| ${suite} | \`${question}\` | ${own.toFixed(2)} | ${there.toFixed(2)} | ${(there / own).toFixed(1)} |`);
}
await server.close();
