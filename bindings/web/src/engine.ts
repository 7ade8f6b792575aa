// A worker that takes one order at a time, and is replaced when it is stopped or crashes.

import address from "../../../target/wasm/wasm32-unknown-unknown/web/lasker_web.wasm?url";
import type { Fault, Letter, News, Orders, Report } from "./protocol.ts";

export const compiled: Promise<WebAssembly.Module> = fetch(address).then(async (response) => {
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  // Only a host that names the type lets the browser compile while it loads.
  if (response.headers.get("Content-Type") === "application/wasm") return WebAssembly.compileStreaming(response);
  return WebAssembly.compile(await response.arrayBuffer());
});

/** An order has failed. */
export class Failure extends Error {
  constructor(
    readonly fault: Fault,
    /** Whether the worker went with it, and so all that it held. */
    readonly isFatal = false,
  ) {
    super(fault.message);
  }
}

export const STOPPED = "Stopped.";
const NO_WORKER = { message: "The solver's worker has crashed, or could not be loaded." };

export class Engine {
  readonly #files = new Map<string, Uint8Array>();
  #worker: Worker | undefined;
  /** The files that this worker has not had yet. */
  #unsent = new Set<string>();
  #queue: Promise<unknown> = Promise.resolve();
  #abandon: ((fault: Fault) => void) | undefined;

  keep(name: string, bytes: Uint8Array): void {
    this.#files.set(name, bytes);
    this.#unsent.add(name);
  }

  ask<K extends keyof Orders>(verb: K, members: Orders[K][0], hear?: (news: News) => void): Promise<Orders[K][1]> {
    const result = this.#queue.then(async () => {
      const worker = await this.#ready();
      return this.#exchange(worker, { order: { do: verb, ...members } }, hear);
    });
    this.#queue = result.catch(() => undefined);
    return result as Promise<Orders[K][1]>;
  }

  /** A busy worker hears no message, and memory can be shared with it only under headers that few hosts send. */
  stop(): void {
    this.#abandon?.({ message: STOPPED });
  }

  /** Frees an idle worker. */
  close(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  async #ready(): Promise<Worker> {
    if (!this.#worker) {
      const fresh = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
      let hasFailed = false as boolean;
      fresh.onerror = () => (hasFailed = true);
      fresh.postMessage({ module: await compiled } satisfies Letter);
      if (hasFailed) throw new Failure(NO_WORKER, true);
      this.#worker = fresh;
      this.#unsent = new Set(this.#files.keys());
    }
    const worker = this.#worker;
    for (const name of this.#unsent) {
      this.#unsent.delete(name);
      await this.#exchange(worker, { order: { do: "keep", name }, file: this.#files.get(name) });
    }
    return worker;
  }

  #exchange(worker: Worker, letter: Letter, hear?: (news: News) => void): Promise<unknown> {
    return new Promise((resolve, reject) => {
      let panic: string | undefined;
      const abandon = (fault: Fault): void => {
        worker.terminate();
        worker.onmessage = worker.onerror = null;
        this.#worker = this.#abandon = undefined;
        reject(new Failure(fault, true));
      };
      this.#abandon = abandon;
      worker.onerror = () => abandon(NO_WORKER);
      worker.onmessage = ({ data: report }: MessageEvent<Report>) => {
        if (report.is === "panic") {
          panic = report.message;
        } else if (report.is === "crash") {
          abandon(crash(report, panic));
        } else if (report.is !== "done") {
          hear?.(report);
        } else if (report.error?.isMemory) {
          // WebAssembly never gives memory back.
          abandon(report.error);
        } else {
          this.#abandon = undefined;
          if (report.error) reject(new Failure(report.error));
          else resolve(report.result);
        }
      };
      worker.postMessage(letter);
    });
  }
}

function crash(error: { name: string; message: string }, panic: string | undefined): Fault {
  const help = "the `lasker` command has more room";
  if (panic) return { message: `The solver has crashed, which is a bug in Lasker: ${panic}` };
  if (/call stack|recursion/i.test(error.message)) {
    return { message: "The solver has crashed: this recursion is too deep for a browser.", help };
  }
  return { message: `The solver has crashed, most likely for lack of memory (${error.name}: ${error.message}).`, help };
}
