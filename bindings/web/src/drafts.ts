// Every text that was worked on is a draft of its own, so opening one never replaces another.

import { notify } from "./dom.ts";
import { keys, parsed, recall, remember } from "./storage.ts";

export interface Draft {
  /** Where it is stored. */
  key: string;
  name: string;
  text: string;
  /** When it was last changed, in milliseconds since 1970. */
  time: number;
}

const newKey = (): string => `draft:${Date.now().toString(36)}${Math.random().toString(36).slice(2)}`;

function stored(key: string | null): Draft | undefined {
  const { name, text, time } = (parsed(recall(key ?? "")) ?? {}) as Partial<Draft>;
  return key && typeof text === "string" ? { key, name: String(name), text, time: Number(time) } : undefined;
}

export class Drafts {
  current: Draft = { key: newKey(), name: "", text: "", time: 0 };
  /** Those that the browser refused to store. */
  readonly #unstored = new Map<string, Draft>();

  constructor() {
    addEventListener("beforeunload", (event) => {
      if (this.#unstored.size) event.preventDefault();
    });
  }

  /** What this tab showed before a reload, or else what any tab showed last. */
  last(): Pick<Draft, "name" | "text"> | undefined {
    return stored(recall("current", "sessionStorage")) ?? stored(recall("current"));
  }

  /** The latest first. */
  all(): Draft[] {
    const kept = keys().filter((key) => key.startsWith("draft:") && !this.#unstored.has(key));
    return [...kept.flatMap((key) => stored(key) ?? []), ...this.#unstored.values()].sort((a, b) => b.time - a.time);
  }

  open(name: string, text: string): void {
    const known = this.all().find((draft) => draft.text === text && draft.name === name);
    // The first edit of a text that came from elsewhere is stored in its place.
    this.#store(known ?? { key: newKey(), name, text, time: 0 });
  }

  change(changes: Partial<Pick<Draft, "name" | "text">>): void {
    const { key, name, text } = this.current;
    const now = this.#find(key);
    // Another tab has changed this draft, so each goes on with its own.
    const hasForked = now && (now.text !== text || now.name !== name);
    this.#store({ ...this.current, ...changes, key: hasForked ? newKey() : key, time: Date.now() });
  }

  remove({ key }: Draft): void {
    this.#unstored.delete(key);
    remember(key, null);
  }

  #find(key: string): Draft | undefined {
    return this.#unstored.get(key) ?? stored(key);
  }

  #store(draft: Draft): void {
    const { key, ...members } = draft;
    const left = this.#find(this.current.key);
    // What was only looked at is not worth keeping.
    if (left?.time === 0 && left.key !== key) this.remove(left);
    this.current = draft;
    remember("current", key, "sessionStorage");
    remember("current", key);
    if (remember(key, JSON.stringify(members))) {
      this.#unstored.delete(key);
    } else if (draft.time) {
      if (!this.#unstored.size) notify("This browser will not store your text, so Save it before you leave.");
      this.#unstored.set(key, draft);
    }
  }
}
