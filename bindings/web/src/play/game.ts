// A game of `play`: the position, the person's moves, and what has happened.

import { button, make } from "../dom.ts";
import type { GameEvent, Makeup, Move } from "../protocol.ts";
import { Drawing } from "./drawing.ts";
import { figuresOf, gesturesOf, type Gesture } from "./figures.ts";

const REMARKS: Record<string, string | undefined> = {
  entailing: " (the reply must be there)",
  carry_on: " (and move again)",
  winning: " (wins at once)",
};

const isSame = (a: Move, b: Move): boolean => a.to === b.to && a.kind === b.kind;

export class Game {
  readonly card: HTMLElement;
  readonly #drawing = new Drawing({ pick: (spot) => this.#pick(spot), point: (spot) => this.#point(spot) });
  readonly #rule = make("p");
  readonly #position = make("code", { className: "position" });
  readonly #news = make("div", { className: "news" });
  readonly #list = make("div", { className: "moves", role: "group", ariaLabel: "Moves" });
  readonly #summary = make("summary");
  readonly #choices = make("details", {}, this.#summary, this.#list);
  readonly #controls = make("fieldset");
  #moves: Move[] = [];
  #gestures: Gesture[] = [];
  #picked: string[] = [];
  /** Not all moves are known, so the only one that fits a click may not be the one that is meant. */
  #hasMore = false;
  #isWaiting = false;

  /** `reply` sends a line as it would be typed in the REPL, and ends when all its events have come. */
  constructor(
    heading: HTMLElement,
    readonly reply: (line: string) => Promise<void>,
  ) {
    const typed = make("input", { placeholder: "or type a move", ariaLabel: "Type a move", spellcheck: false });
    typed.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      this.#say(typed.value);
      typed.value = "";
    };
    const commands = Object.entries({ Hint: "hint", Undo: "undo", "Swap sides": "swap" });
    const buttons = commands.map(([label, line]) => button(label, () => this.#say(line)));
    const tools = make("div", { className: "tools" }, ...buttons, typed);
    this.#controls.append(this.#position, this.#drawing.element, this.#news, tools, this.#choices);
    this.card = make("article", { className: "card game" }, heading, this.#rule, this.#controls);
    this.card.onkeydown = (event) => {
      if (event.key !== "Escape" || !this.#picked.length) return;
      event.preventDefault();
      this.#select([]);
    };
  }

  hear(event: GameEvent, text: string): void {
    if (event.event === "start") {
      this.#rule.textContent = text;
      this.#show(event.position, event);
    } else if (event.event === "choice") {
      this.#show(event.position, event, event.moves, event.more_moves);
    } else {
      this.#news.append(make("p", { className: event.event }, text));
      if (event.event === "move") this.#show(event.move.to, event.move);
      if (event.event === "hint") this.#hint(event.move);
    }
  }

  /** The session no longer holds this game. */
  close(): void {
    if (this.#controls.disabled) return;
    this.#controls.disabled = true;
    this.card.append(make("p", { className: "remark" }, "This game is closed. Ask for it again to play."));
  }

  #say(line: string): void {
    // A move's number means something else once the position has changed.
    if (this.#isWaiting) return;
    const hadFocus = this.card.contains(document.activeElement);
    this.#isWaiting = true;
    this.card.ariaBusy = "true";
    this.#news.replaceChildren();
    void this.reply(line).finally(() => {
      this.#isWaiting = false;
      this.card.ariaBusy = null;
      if (!hadFocus || this.card.contains(document.activeElement)) return;
      const next = this.card.querySelector<HTMLElement>(".drawing [tabindex='0'], [open] .moves button");
      (next ?? this.card.querySelector<HTMLElement>(".tools button"))?.focus({ preventScroll: true });
    });
  }

  #show(text: string, position: Makeup, moves: Move[] = [], hasMore = false): void {
    [this.#moves, this.#gestures, this.#hasMore] = [moves, gesturesOf(position, moves), hasMore];
    this.#position.textContent = text;
    this.#drawing.show(figuresOf(position));
    this.#drawing.enable(new Set(this.#gestures.flatMap((gesture) => gesture.keys)));
    this.#select([]);
  }

  /** With the smallest first. */
  #fitting(spots: string[]): Gesture[] {
    const fitting = this.#gestures.filter(({ keys }) => spots.every((spot) => keys.includes(spot)));
    return fitting.sort((a, b) => a.touched.length - b.touched.length);
  }

  /** The spots that are picked once this one is. One that no move has with the others starts afresh. */
  #with(spot: string): string[] {
    const spots = [...new Set([...this.#picked, spot])];
    return this.#fitting(spots).length ? spots : [spot];
  }

  #pick(spot: string): void {
    const [spots, isAgain] = [this.#with(spot), this.#picked.includes(spot)];
    const fitting = this.#fitting(spots);
    const meant = isAgain ? fitting.filter(({ touched }) => touched.length === fitting[0]?.touched.length) : fitting;
    const [only, ...others] = new Set(meant.map((gesture) => gesture.move));
    if (only !== undefined && !others.length && (isAgain || !this.#hasMore)) this.#say(String(only + 1));
    else this.#select(isAgain ? [] : spots);
  }

  #point(spot?: string): void {
    this.#drawing.mark("touched", spot ? (this.#fitting(this.#with(spot))[0]?.touched ?? []) : []);
  }

  #select(spots: string[]): void {
    this.#picked = spots;
    const fitting = spots.length ? this.#fitting(spots) : [];
    this.#drawing.mark("picked", spots);
    this.#drawing.mark(
      "offered",
      fitting.flatMap((gesture) => gesture.keys),
    );
    const shown = spots.length ? [...new Set(fitting.map((gesture) => gesture.move))] : [...this.#moves.keys()];
    const buttons = shown.flatMap((index) => (this.#moves[index] ? [this.#moveButton(this.#moves[index], index)] : []));
    this.#list.replaceChildren(...buttons);
    const count = `${this.#hasMore ? "The first " : ""}${shown.length} ${shown.length === 1 ? "move" : "moves"}`;
    this.#summary.textContent = spots.length ? "These fit. Pick one, or click on to narrow them" : count;
    this.#choices.hidden = !shown.length;
    this.#choices.open = spots.length > 0 || new Set(this.#gestures.map((own) => own.move)).size < this.#moves.length;
  }

  #moveButton(move: Move, index: number): HTMLElement {
    const element = button(`${move.label} → `, () => this.#say(String(index + 1)));
    element.append(make("code", {}, move.to), REMARKS[move.kind] ?? "");
    element.onpointerenter = element.onfocus = () => this.#drawing.mark("touched", this.#touchedBy(index));
    element.onpointerleave = element.onblur = () => this.#point();
    return element;
  }

  #touchedBy(move: number): string[] {
    return this.#gestures.find((gesture) => gesture.move === move)?.touched ?? [];
  }

  #hint(move: Move | null): void {
    const index = this.#moves.findIndex((own) => move && isSame(own, move));
    this.#drawing.mark("hinted", this.#touchedBy(index));
    if (move)
      this.#news.lastChild?.after(button("Make that move", () => this.#say(index < 0 ? move.to : String(index + 1))));
  }
}
