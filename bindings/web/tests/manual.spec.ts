// The core's tests hold that the manual shows what the command prints. These hold that the page prints the same.

import { readdirSync, readFileSync } from "node:fs";
import { expect, test, type Playground } from "./playground.ts";

const project = new URL("../../../", import.meta.url);
const pages = readdirSync(new URL("docs", project)).filter((name) => name.endsWith(".md"));

const FORMATS: Record<string, string> = {
  text: "Text",
  json: "JSON",
  csv: "CSV",
  markdown: "Markdown",
  bfile: "OEIS b-file",
  oeis: "OEIS data",
};
const COMMAND = /^\$ (?:lasker|cargo run --release --) (?:(\S+\.game) )?(?:--format (\w+) )?-e '([^']*)'\n([^]*)/;

const tidy = (text: string): string => text.replace(/ +$/gm, "").trimEnd();

/** The cards that an entry adds. */
async function cardsOf(site: Playground, entry: string) {
  const cards = site.answers.locator(".card");
  const before = await cards.count();
  await site.ask(entry);
  return (await cards.all()).slice(before);
}

async function compare(site: Playground, entry: string, shown: string): Promise<void> {
  const cards = await cardsOf(site, entry);
  if (!shown.startsWith("  × ")) {
    const texts = await Promise.all(cards.map(async (card) => card.locator(".plain, .message").textContent()));
    expect.soft(tidy(texts.join("")), entry).toBe(tidy(shown));
    return;
  }
  // The page draws the place of an error in its own way.
  const [message = "", help] = [/× (.*)/, /help: (.*)/].map((line) => line.exec(shown)?.[1]?.replaceAll("`", ""));
  await expect.soft(site.last.locator(".message"), entry).toContainText(message, { timeout: 1 });
  if (help) await expect.soft(site.last.locator(".advice"), entry).toContainText(help, { timeout: 1 });
}

async function compareCommand(site: Playground, command: string): Promise<void> {
  const [, file, format, text, shown] = COMMAND.exec(command) ?? [];
  if (text === undefined || shown === undefined) return;
  const entry = file ? `use "${file}"; ${text}` : text;
  if (!format) return compare(site, entry, shown);
  let saved = "";
  for (const card of await cardsOf(site, entry)) saved += String(await site.saved(card, FORMATS[format] ?? ""));
  expect.soft(tidy(saved.replaceAll('"source":"prompt"', '"source":"-e"')), entry).toBe(tidy(shown));
}

for (const page of ["README.md", ...pages.map((name) => `docs/${name}`)]) {
  const blocks = [...readFileSync(new URL(page, project), "utf8").matchAll(/^```(\w+)(?: file=(\S+))?\n([^]*?)^```/gm)];
  const commands = (block: string): string[] => block.split(/^(?=\$ )/m);
  const counts = ([, language, , block = ""]: string[]): boolean =>
    language === "lasker" || (language === "console" && commands(block).some((own) => COMMAND.test(own)));
  if (!blocks.some(counts)) continue;

  test(page, async ({ site }) => {
    await site.run("");
    for (const [, language, file, block = ""] of blocks) {
      if (file) await site.drop(file, block);
      if (language === "console") {
        for (const command of commands(block)) await compareCommand(site, command);
      } else if (language === "lasker" && /^> /m.test(block)) {
        for (const [, entry = "", shown = ""] of block.matchAll(/^> (.*\n(?:\. .*\n)*)((?:(?!> ).*\n)*)/gm)) {
          await compare(site, entry.replace(/^\. /gm, ""), shown);
        }
      } else if (language === "lasker") {
        for (const card of await cardsOf(site, block))
          await expect.soft(card).not.toHaveClass(/fails|fault/, { timeout: 1 });
      }
    }
  });
}
