// What passes between the page and the engine, whose side is in ../engine/.

/** From 1, with columns in characters. */
export interface Point {
  line: number;
  column: number;
}

export interface Place {
  source: string;
  start: Point;
  end: Point;
  text: string;
}

/** The name of the text in the editor. */
export const RULES = "rules";

export interface Entry {
  source: string;
  text: string;
}

export interface Fault {
  message: string;
  help?: string | null;
  isMemory?: boolean;
  place?: Place | null;
  statement?: Place | null;
  fixes?: string[];
}

export interface Example {
  name: string;
  games: string[];
  text: string;
}

/** Each order with its members and its result. */
export interface Orders {
  begin: [{ memory: number }, null];
  run: [Entry, null];
  define: [Entry, null];
  reply: [{ line: string }, null];
  analyse: [{ text: string }, Fault[]];
  complete: [{ text: string } & Point, { word: string; kind: string; usage: string; about: string }[]];
  help: [{ text: string } & Point, { text: string; place: Place } | null];
  keep: [{ name: string }, null];
  read: [{ name: string }, string];
  examples: [object, Example[]];
}

export interface Answer {
  is: "answer";
  statement: Place;
  /** The core has escaped all of the user's text in it. */
  html: string;
  holds: boolean | null;
  /** The methods that were used, and why. */
  plan: string[];
  /** The text of each download. */
  files: Record<string, string | undefined>;
}

export interface Happening {
  is: "event";
  statement: Place;
  /** A `GameEvent`. */
  json: string;
  text: string;
}

export type News =
  Answer | Happening | { is: "file"; name: string; base64: string } | { is: "progress"; positions: number };

export type Report =
  | News
  | { is: "done"; result?: unknown; error?: Fault }
  | { is: "panic"; message: string }
  | { is: "crash"; name: string; message: string };

export type Letter = { module: WebAssembly.Module } | { order: object; file?: Uint8Array };

// The rest is the JSON of docs/formats.md.

export interface Makeup {
  fields: Record<string, unknown> | null;
  heaps: string[] | null;
  unordered: string[] | null;
  /** Of a part of a sum. */
  text?: string;
  parts: Makeup[] | null;
}

export interface Move extends Makeup {
  label: string;
  to: string;
  part: number;
  kind: string;
}

export type GameEvent =
  | ({ event: "start"; position: string } & Makeup)
  | ({ event: "choice"; position: string; moves: Move[]; more_moves: boolean } & Makeup)
  | { event: "move"; by: "person" | "computer"; move: Move }
  | { event: "hint"; move: Move | null }
  | { event: "over" | "remark" };
