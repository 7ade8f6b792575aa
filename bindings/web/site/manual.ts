// Turns the README and docs/ into pages of the site.

import { readFileSync, readdirSync } from "node:fs";
import { basename } from "node:path";
import { marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";
import type { Plugin } from "vite";

const project = new URL("../../../", import.meta.url);
const CONTENTS = ["playground", "tutorial", "cookbook", "language", "games"];

const read = (path: string): Buffer => readFileSync(new URL(path, project));
const nameOf = (path: string): string => basename(path).replace("README", "index").replace(/\.md$/, ".html");

export function manual(): Plugin {
  return {
    name: "manual",
    generateBundle() {
      const emit = (name: string, source: string | Buffer): void => {
        this.emitFile({ type: "asset", fileName: `manual/${name}`, source });
      };
      const docs = readdirSync(new URL("docs", project)).map((name) => `docs/${name}`);
      for (const path of [...docs, "README.md", "CHANGELOG.md", "LICENSE-DEJAVU", "bindings/python/example.ipynb"]) {
        emit(nameOf(path), path.endsWith(".md") ? page(read(path).toString()) : read(path));
      }
      emit("manual.css", Buffer.concat(["src/theme.css", "site/manual.css"].map((own) => read(`bindings/web/${own}`))));
    },
  };
}

marked.use(gfmHeadingId(), {
  walkTokens(token) {
    if ((token.type === "link" || token.type === "image") && typeof token.href === "string") {
      token.href = token.href.replace(/^(?!\w+:)[^#]+/, nameOf);
    }
  },
});

function page(markdown: string): string {
  const body = marked.parse(markdown, { async: false });
  const title = /<h1[^>]*>(.*)<\/h1>/.exec(body)?.[1]?.replace(/<[^>]*>/g, "") ?? "";
  const links = CONTENTS.map((name) => `<a href="${name}.html">${name}</a>`).join("");
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · Lasker's manual</title><link rel="stylesheet" href="manual.css"><link rel="icon" href="../icon.svg">
<nav><a href="../"><strong>Lasker</strong></a>${links}<a href="index.html#documentation">all pages</a></nav>
<main>${body}</main></html>`;
}
