// The definitions in force. They are kept here, so that they outlive the worker.

import { Engine, Failure } from "./engine.ts";
import { RULES, type Entry, type News } from "./protocol.ts";

type Listener = (news: News) => void;

const GIGABYTE = 2 ** 30;
const PROMPT = "prompt";

/** A browser may end the whole page rather than refuse it memory, so a small device gets less. */
function memoryLimit(): number {
  const gigabytes = (navigator as { deviceMemory?: number }).deviceMemory ?? 4;
  return Math.min(gigabytes / 4, 2) * GIGABYTE;
}

export class Session {
  readonly #engine = new Engine();
  #rules = "";
  /** What was typed at the prompt since the last run, and may define something. */
  #entries: Entry[] = [];
  /** Goes up whenever the worker can no longer be trusted to have those definitions. */
  #version = 0;
  #loaded = -1;

  /** `onReload` is called whenever the worker's session is replaced, which ends any game. */
  constructor(readonly onReload: () => void) {}

  keep(name: string, bytes: Uint8Array): void {
    this.#engine.keep(name, bytes);
    this.#version++;
  }

  stop(): void {
    this.#engine.stop();
  }

  /** Runs the rules as the command runs a file: with nothing defined before. */
  async run(rules: string, hear: Listener): Promise<void> {
    this.#entries = [];
    await this.#begin(rules, () => this.#engine.ask("run", { source: RULES, text: rules }, hear));
  }

  /** Answers under the rules as they are now, whether or not they have been run. */
  async ask(rules: string, text: string, hear: Listener): Promise<void> {
    if (this.#loaded !== this.#version || rules !== this.#rules) await this.#begin(rules, () => this.#define(rules));
    const entry = { source: PROMPT, text };
    // An entry with a mistake in its text changes nothing.
    const defines = /\b(game|let|use)\b/.test(text) && !(await this.#watch(this.#engine.ask("analyse", entry))).length;
    if (defines) this.#entries.push(entry);
    await this.#watch(this.#engine.ask("run", entry, hear)).catch((error: unknown) => {
      if (!defines || !(error instanceof Failure)) throw error;
      // It has defined some names and perhaps not others, which no reload could repeat.
      this.#version++;
      const help = [error.fault.help, "all the definitions in this entry stand, until you replace them"];
      throw new Failure({ ...error.fault, help: help.filter(Boolean).join("\n") }, error.isFatal);
    });
  }

  async reply(line: string, hear: Listener): Promise<void> {
    await this.#watch(this.#engine.ask("reply", { line }, hear));
  }

  async #watch<T>(work: Promise<T>): Promise<T> {
    return work.catch((error: unknown) => {
      if (!(error instanceof Failure) || error.isFatal) this.#version++;
      throw error;
    });
  }

  async #begin(rules: string, load: () => Promise<unknown>): Promise<void> {
    const version = ++this.#version;
    this.#rules = rules;
    this.onReload();
    await this.#engine.ask("begin", { memory: memoryLimit() });
    await load();
    this.#loaded = version;
  }

  async #define(rules: string): Promise<void> {
    await this.#engine.ask("define", { source: RULES, text: rules });
    for (const entry of this.#entries) {
      await this.#engine.ask("define", entry).catch((error: unknown) => {
        if (!(error instanceof Failure) || error.isFatal) throw error;
        this.#entries = this.#entries.filter((other) => other !== entry);
        const message = `Your earlier entry \`${entry.text.slice(0, 200)}\` no longer fits the rules: ${error.message}`;
        throw new Failure({ message, help: "it is dropped, so ask again if you can do without it" });
      });
    }
  }
}
