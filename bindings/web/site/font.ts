// Writes the part of DejaVu Sans that the engine embeds, to the path that is given.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";

const require = createRequire(import.meta.url);
const subset = require("subset-font") as (font: Buffer, letters: string, options: object) => Promise<Buffer>;

/** Latin, Greek and Cyrillic; punctuation, scripts and letterlike symbols; arrows and operators; U+FFFD. */
const BLOCKS = [
  [0x20, 0x17f],
  [0x370, 0x45f],
  [0x2010, 0x214f],
  [0x2190, 0x22ff],
  [0xfffd, 0xfffd],
] as const;

const path = process.argv[2] ?? "";
const letters = BLOCKS.flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, step) => first + step));
const whole = readFileSync(require.resolve("dejavu-fonts-ttf/ttf/DejaVuSans.ttf"));
const part = await subset(whole, String.fromCodePoint(...letters), { noLayoutClosure: true, noHinting: true });
// A new date on the file would make cargo build everything again.
if (!existsSync(path) || !part.equals(readFileSync(path))) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, part);
}
