// Heaps, rows and boards as buttons, among which the arrow keys move.

import { make } from "../dom.ts";
import { isHeap, spot, type Board, type Figure, type Heap } from "./figures.ts";

export class Drawing {
  readonly element = make("div", { className: "drawing", role: "group", ariaLabel: "The position" });
  readonly spots = new Map<string, HTMLButtonElement>();

  constructor(readonly on: { pick: (spot: string) => void; point: (spot?: string) => void }) {
    this.element.onkeydown = (event) => this.#step(event);
  }

  show(parts: Figure[][]): void {
    this.spots.clear();
    const part = (figures: Figure[]): HTMLElement =>
      make("div", { className: "part" }, ...figures.map((own) => (isHeap(own) ? this.#heap(own) : this.#board(own))));
    this.element.replaceChildren(...parts.filter((figures) => figures.length).map(part));
  }

  /** Only one spot is a stop for Tab. */
  enable(spots: Set<string>): void {
    this.spots.forEach((element, name) => (element.disabled = !spots.has(name)));
    this.#enabled().forEach((element, index) => (element.tabIndex = index ? -1 : 0));
  }

  mark(className: string, spots: string[]): void {
    this.spots.forEach((element, name) => element.classList.toggle(className, spots.includes(name)));
  }

  #enabled(): HTMLButtonElement[] {
    return [...this.spots.values()].filter((element) => !element.disabled);
  }

  #spot(name: string, className: string, ariaLabel: string, text = ""): HTMLElement {
    const element = make("button", { type: "button", className, ariaLabel, disabled: true }, text);
    element.onclick = () => this.on.pick(name);
    element.onpointerenter = element.onfocus = () => this.on.point(name);
    element.onpointerleave = element.onblur = () => this.on.point();
    this.spots.set(name, element);
    return element;
  }

  #heap(heap: Heap): HTMLElement {
    const { field, size } = heap;
    const label = this.#spot(spot(heap, "more"), "label", `${field}: ${size}`, `${field}: ${size}`);
    const tokens = Array.from({ length: size }, (_, at) =>
      this.#spot(spot(heap, at), "token", `${field}, token ${at + 1}`),
    );
    return make("div", { className: "heap" }, label, make("div", {}, ...tokens));
  }

  #board(board: Board): HTMLElement {
    const square = (cell: string, r: number, c: number): HTMLElement => {
      const [className, text] = cell === "#" ? ["square wall", ""] : ["square", cell === "." ? "" : cell];
      const element = this.#spot(spot(board, r, c), className, `row ${r}, column ${c}: ${cell}`, text);
      element.dataset.shade = String((cell.codePointAt(0) ?? 0) % 4);
      return element;
    };
    const lines = board.cells.map((line, r) => make("div", {}, ...line.map((cell, c) => square(cell, r, c))));
    return make("div", { className: "squares", title: board.field }, ...lines);
  }

  /** Left and right go through the spots in order, and up and down to the nearest on another line. */
  #step(event: KeyboardEvent): void {
    const [all, from] = [this.#enabled(), event.target as HTMLButtonElement];
    const sign = event.key === "ArrowLeft" || event.key === "ArrowUp" ? -1 : 1;
    const here = from.getBoundingClientRect();
    const distance = (element: HTMLElement): number => {
      const { x, y } = element.getBoundingClientRect();
      return sign * (y - here.y) > here.height / 2 ? Math.abs(x - here.x) + 4 * Math.abs(y - here.y) : Infinity;
    };
    if (!event.key.startsWith("Arrow")) return;
    event.preventDefault();
    const beyond = all.filter((element) => distance(element) < Infinity).sort((a, b) => distance(a) - distance(b));
    (/Left|Right/.test(event.key) ? all[all.indexOf(from) + sign] : beyond[0])?.focus();
  }
}
