// Joins the parts of the page.

import { Answers } from "./answers.ts";
import chocolates from "./chocolates.game?raw";
import { button, byId, download, make, notify } from "./dom.ts";
import { Drafts } from "./drafts.ts";
import { Editor } from "./editor.ts";
import { compiled, Engine } from "./engine.ts";
import { showGallery } from "./gallery.ts";
import { fragmentOf, textOf } from "./link.ts";
import { setUpPrompt } from "./prompt.ts";
import { Solver } from "./solver.ts";
import { recall, remember } from "./storage.ts";

const PUZZLE = { name: "chocolates.game", games: ["the opening puzzle"], text: chocolates };
/** The most that the core reads as data. */
const LARGEST_FILE = 2 ** 28;

const [drafts, analyst] = [new Drafts(), new Engine()];
const [results, name] = [byId("results", HTMLElement), byId("name", HTMLInputElement)];
const editor: Editor = new Editor(byId("editor", HTMLElement), analyst, { edit, run });
const solver = new Solver(new Answers(byId("answers", HTMLElement), (place) => editor.select(place)));
const chips = new Map<string, HTMLElement>();
/** The rules under which all the answers were given, if they agree. */
let textRun: string | undefined;

const setFragment = (fragment: string): void =>
  history.replaceState(null, "", location.pathname + location.search + fragment);

const showIfStale = (): boolean => results.classList.toggle("stale", editor.text !== textRun);

function edit(text: string): void {
  drafts.change({ text });
  showIfStale();
  // Or a reload would bring back the link's text.
  if (location.hash) setFragment("");
}

function run(): void {
  textRun = editor.text;
  showIfStale();
  solver.run(textRun);
}

function show(title: string, text: string): void {
  editor.show(text);
  drafts.open(title, editor.text);
  name.value = title;
  run();
}

function open(title: string, text: string): void {
  const hasWork = drafts.current.time > 0 && drafts.current.text !== text;
  notify(hasWork ? `Your text "${drafts.current.name}" is kept under Games, with your drafts.` : "");
  setFragment("");
  show(title, text);
}

/** Returns whether the link had a text. */
async function followLink(): Promise<boolean> {
  const fragment = location.hash;
  const text = fragment ? await textOf(fragment) : undefined;
  if (text !== undefined) {
    const last = drafts.last();
    open(last?.text === text ? last.name : "shared.game", text);
    setFragment(fragment);
  } else if (fragment) {
    notify(
      "This link is damaged, perhaps cut short when it was copied, so its text cannot be shown. Ask for it again.",
    );
  }
  return text !== undefined;
}

async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > LARGEST_FILE) throw new Error(`${file.name} is larger than the 256 MB that Lasker reads.`);
  return new Uint8Array(await file.arrayBuffer());
}

/** The core decodes it, as it does for the command. */
async function openFile(file: File): Promise<void> {
  const reader = new Engine();
  reader.keep(file.name, await bytesOf(file));
  open(file.name, await reader.ask("read", { name: file.name }).finally(() => reader.close()));
}

async function addFile(file: File): Promise<void> {
  const bytes = await bytesOf(file);
  [analyst, solver.session].forEach((own) => own.keep(file.name, bytes));
  const opener = file.name.endsWith(".game") && button("Open", () => attempt(openFile(file)));
  chips.set(file.name, make("li", {}, make("code", {}, file.name), opener));
  byId("files", HTMLElement).replaceChildren(...chips.values());
  textRun = undefined;
  showIfStale();
  editor.lookAgain();
}

function attempt(work: Promise<unknown>): void {
  work.catch((error: unknown) => notify(error instanceof Error ? error.message : String(error)));
}

function pickFiles(id: string, take: (file: File) => Promise<void>): () => void {
  const picker = byId(id, HTMLInputElement);
  picker.onchange = () => {
    for (const file of picker.files ?? []) attempt(take(file));
    picker.value = "";
  };
  return () => picker.click();
}

async function gallery(): Promise<void> {
  const examples = (await analyst.ask("examples", {})).map((own) => ({ ...own, name: own.name.replace(/.*\//, "") }));
  showGallery([PUZZLE, ...examples], drafts, open);
}

async function share(): Promise<void> {
  setFragment(await fragmentOf(editor.text));
  const link = byId("link", HTMLInputElement);
  link.value = location.href;
  byId("copy", HTMLElement).textContent = "Copy";
  byId("sharing", HTMLDialogElement).showModal();
  link.select();
}

async function copy(): Promise<void> {
  const copied = async (): Promise<void> => navigator.clipboard.writeText(byId("link", HTMLInputElement).value);
  byId("copy", HTMLElement).textContent = await copied().then(
    () => "Copied",
    () => "Copy it by hand",
  );
}

function save(): void {
  download(`${name.value.replace(/\.game$/, "") || "untitled"}.game`, editor.text);
}

function switchTheme(): void {
  const root = document.documentElement;
  const isDark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
  remember("theme", root.dataset.theme);
}

const clicks: Record<string, () => void> = {
  run,
  save,
  new: () => {
    open("untitled.game", "");
    editor.focus();
  },
  open: pickFiles("open-picker", openFile),
  add: pickFiles("add-picker", addFile),
  games: () => attempt(gallery()),
  share: () => attempt(share()),
  copy: () => attempt(copy()),
  theme: switchTheme,
  dismiss: () => notify(""),
};
for (const [id, click] of Object.entries(clicks)) byId(id, HTMLElement).onclick = click;

name.oninput = () => drafts.change({ name: name.value });
setUpPrompt((text) => {
  if (editor.text !== textRun) textRun = undefined;
  solver.ask(editor.text, text);
});
addEventListener("hashchange", () => attempt(followLink()));
addEventListener("keydown", (event) => {
  const isCommand = event.ctrlKey || event.metaKey;
  if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
  if (event.key === "Escape" && !editor.hasFocus) solver.stop();
  if (!isCommand || !["s", "Enter"].includes(event.key)) return;
  event.preventDefault();
  (event.key === "s" ? save : run)();
});
for (const type of ["dragover", "drop"] as const) {
  // Before the editor, which would paste the file into the rules.
  const take = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    for (const file of type === "drop" ? event.dataTransfer.files : []) attempt(addFile(file));
  };
  addEventListener(type, take, { capture: true });
}

document.documentElement.dataset.theme = recall("theme") ?? "";
byId("status", HTMLElement).textContent = "Loading the solver…";
compiled.catch((error: unknown) => notify(`The solver could not be loaded: ${String(error)}`));
if (!(await followLink())) {
  const first = drafts.last() ?? PUZZLE;
  show(first.name, first.text);
}
