// The definitions in force. They are kept here, so that they outlive the worker.

import { Engine, Failure } from "./engine.ts";
import { RULES, type Entry, type News } from "./protocol.ts";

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
  /** Whether the worker has those definitions. */
  #isLoaded = false;

  keep(name: string, bytes: Uint8Array): void {
    this.#engine.keep(name, bytes);
    this.#isLoaded = false;
  }

  stop(): void {
    this.#engine.stop();
  }

  /** Runs the rules as the command runs a file: with nothing defined before. */
  async run(rules: string, hear: (news: News) => void): Promise<void> {
    [this.#rules, this.#entries, this.#isLoaded] = [rules, [], false];
    await this.#engine.ask("begin", { memory: memoryLimit() });
    await this.#engine.ask("run", { source: RULES, text: rules }, hear);
    this.#isLoaded = true;
  }

  /** Answers under the rules as they are now, whether or not they have been run. */
  async ask(rules: string, text: string, hear: (news: News) => void): Promise<void> {
    if (!this.#isLoaded || rules !== this.#rules) await this.#load(rules);
    const [entry, mayDefine] = [{ source: PROMPT, text }, /\b(game|let|use)\b/.test(text)];
    try {
      await this.#engine.ask("run", entry, hear);
    } catch (error) {
      // An entry that fails may have defined some names and not others. After a reload it has all or none.
      if (mayDefine || !(error instanceof Failure) || error.isFatal) this.#isLoaded = false;
      throw error;
    } finally {
      if (mayDefine) this.#entries.push(entry);
    }
  }

  async reply(line: string, hear: (news: News) => void): Promise<void> {
    try {
      await this.#engine.ask("reply", { line }, hear);
    } catch (error) {
      if (error instanceof Failure && error.isFatal) this.#isLoaded = false;
      throw error;
    }
  }

  /** Called whenever the worker's session is replaced, which ends any game. */
  onReload: () => void = () => undefined;

  async #load(rules: string): Promise<void> {
    [this.#rules, this.#isLoaded] = [rules, false];
    this.onReload();
    await this.#engine.ask("begin", { memory: memoryLimit() });
    await this.#engine.ask("define", { source: RULES, text: rules });
    for (const entry of [...this.#entries]) {
      await this.#engine.ask("define", entry).catch((error: unknown) => {
        if (!(error instanceof Failure) || error.isFatal) throw error;
        this.#entries = this.#entries.filter((other) => other !== entry);
      });
    }
    this.#isLoaded = true;
  }
}
