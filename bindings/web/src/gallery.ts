// The dialog that lists the user's drafts and the bundled games.

import { button, byId, make } from "./dom.ts";
import type { Draft, Drafts } from "./drafts.ts";
import type { Example } from "./protocol.ts";

const folded = (text: string): string =>
  text
    .normalize("NFD")
    .replace(/\p{M}|'/gu, "")
    .replaceAll("_", " ")
    .toLowerCase();

/** The comment that a file starts with, or else its first words. */
function about(text: string): string {
  const comment = /^(?:#.*\n)+/.exec(text)?.[0].replace(/^#+/gm, "");
  return (comment ?? text).slice(0, 300).replace(/\s+/g, " ").trim();
}

export function showGallery(examples: Example[], drafts: Drafts, open: (name: string, text: string) => void): void {
  const [dialog, search] = [byId("gallery", HTMLDialogElement), byId("search", HTMLInputElement)];
  const shelves = byId("shelves", HTMLElement);

  const choice = (name: string, text: string, detail: string): HTMLElement => {
    const onclick = (): void => {
      dialog.close();
      open(name, text);
    };
    const title = make("strong", {}, name.replace(/\.game$/, ""));
    return make(
      "button",
      { className: "choice", onclick },
      title,
      make("small", {}, detail),
      make("span", {}, about(text)),
    );
  };
  const ofDraft = (draft: Draft): HTMLElement => {
    const remove = button("Delete", () => {
      if (confirm(`Delete the draft "${draft.name}" for good?`)) drafts.remove(draft);
      fill();
    });
    const isOpen = draft.key === drafts.current.key;
    const when = isOpen ? "open now" : new Date(draft.time).toLocaleString();
    return make("li", {}, choice(draft.name, draft.text, when), !isOpen && remove);
  };
  const ofExample = ({ name, text, games }: Example): HTMLElement =>
    make("li", {}, choice(name, text, games.filter((game) => `${game}.game` !== name).join(", ")));

  function fill(): void {
    const words = folded(search.value).split(/\s+/);
    const has = (text: string): boolean => words.every((word) => folded(text).includes(word));
    const found = <T extends { name: string; text: string }>(all: T[]): T[] =>
      all.filter((own) => has(own.name + own.text)).sort((a, b) => Number(has(b.name)) - Number(has(a.name)));
    const shelf = (title: string, items: HTMLElement[]): HTMLElement[] =>
      items.length ? [make("h2", {}, title), make("ul", {}, ...items)] : [];
    const own = found(drafts.all().filter((draft) => draft.time));
    shelves.replaceChildren(
      ...shelf("Your drafts", own.map(ofDraft)),
      ...shelf("Bundled games", found(examples).map(ofExample)),
    );
    if (!shelves.firstChild) shelves.append(make("p", {}, "No game mentions that."));
  }

  search.value = "";
  search.oninput = fill;
  search.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    shelves.querySelector("button")?.click();
  };
  fill();
  dialog.showModal();
}
