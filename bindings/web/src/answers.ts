// The cards on the right: one for each answer, error or file.

import { button, download, make, notify, withCode } from "./dom.ts";
import { RULES, type Answer, type Fault, type Place } from "./protocol.ts";

const LONGEST_PLAIN_TEXT = 200_000;

/** Each download's label and file name. */
const DOWNLOADS: Record<string, [string, string]> = {
  svg: ["SVG", "plot.svg"],
  dot: ["Graphviz", "game.dot"],
  csv: ["CSV", "answer.csv"],
  tex: ["LaTeX", "answer.tex"],
  md: ["Markdown", "answer.md"],
  json: ["JSON", "answer.json"],
  "b-file": ["OEIS b-file", "b.txt"],
  oeis: ["OEIS data", "data.txt"],
  txt: ["Text", "answer.txt"],
};

export class Answers {
  constructor(
    readonly list: HTMLElement,
    readonly select: (place: Place) => void,
  ) {}

  /** Whether new cards are brought into view. A run leaves the view on its first answer. */
  follows = false;

  clear(): void {
    this.list.replaceChildren();
  }

  add(card: HTMLElement): void {
    this.list.append(card);
    if (this.follows) card.scrollIntoView({ block: "nearest" });
  }

  heading(statement: Place, ...tools: HTMLElement[]): HTMLElement {
    const words = make("code", {}, statement.text.slice(0, 300).replace(/\s+/g, " "));
    const onclick = (): void => this.select(statement);
    const isInRules = statement.source === RULES;
    const title = make(isInRules ? "button" : "span", { className: "statement", ...(isInRules && { onclick }) }, words);
    return make("div", { className: "heading" }, title, ...tools);
  }

  answer({ statement, html, holds, files, plan }: Answer): void {
    const body = make("div", { className: "rich" });
    body.innerHTML = html;
    const text = files.txt ?? "This table is too long to show as text.";
    const plain = text.length > LONGEST_PLAIN_TEXT ? `${text.slice(0, LONGEST_PLAIN_TEXT)}…` : text;
    const className = `card ${holds === null ? "" : holds ? "holds" : "fails"}`;
    const heading = this.heading(statement, downloads(files, body.querySelector("img")));
    const method = plan.length > 0 && make("pre", { className: "plan" }, plan.join("\n"));
    this.add(make("article", { className }, heading, body, make("pre", { className: "plain" }, plain), method));
  }

  file(name: string, base64: string): void {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    this.add(
      make(
        "article",
        { className: "file" },
        button(`Download ${name}`, () => download(name, bytes)),
      ),
    );
  }

  remark(text: string): void {
    this.add(make("p", { className: "remark" }, text));
  }

  fault({ message, help, place }: Fault, aftermath?: string): void {
    const where = (own: Place): HTMLElement => {
      const words = `line ${own.start.line}, column ${own.start.column}`;
      const link = own.source === RULES ? button(words, () => this.select(own)) : `${own.source}, ${words}`;
      return make("p", { className: "where" }, make("mark", {}, own.text.slice(0, 400) || "here"), " ", link);
    };
    const card = make(
      "article",
      { className: "card fault" },
      make("p", { className: "message" }, ...withCode(message)),
      place && where(place),
      help && make("p", { className: "advice" }, ...withCode(help)),
      aftermath && make("p", {}, aftermath),
    );
    this.list.append(card);
    card.scrollIntoView({ block: "nearest" });
  }
}

function downloads(files: Answer["files"], picture: HTMLImageElement | null): HTMLElement {
  const offers = Object.entries(DOWNLOADS).flatMap(([kind, [label, name]]): [string, () => void][] => {
    const content = files[kind];
    return content ? [[label, () => download(name, content)]] : [];
  });
  if (picture) offers.unshift(["PNG", () => savePng(picture)]);
  const menu = make("details", { className: "downloads" }, make("summary", {}, "Download"));
  const choose = (save: () => void) => (): void => {
    save();
    menu.open = false;
  };
  menu.append(make("div", {}, ...offers.map(([label, save]) => button(label, choose(save)))));
  return menu;
}

function savePng(picture: HTMLImageElement): void {
  const canvas = make("canvas", { width: 2 * picture.naturalWidth, height: 2 * picture.naturalHeight });
  canvas.getContext("2d")?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((png) => (png ? download("plot.png", png) : notify("This plot is too large for a PNG: take the SVG.")));
}
