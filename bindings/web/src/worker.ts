// Holds one instance of the engine, and hands it each order.

import type { Letter, Report } from "./protocol.ts";

interface Exports {
  memory: WebAssembly.Memory;
  inbox(length: number): number;
  obey(length: number): void;
}

let engine: Promise<Exports>;

const tell = (report: Report): void => postMessage(report);

async function instantiate(module: WebAssembly.Module): Promise<Exports> {
  const report = (start: number, length: number): void => {
    const bytes = new Uint8Array(exports.memory.buffer, start >>> 0, length >>> 0);
    tell(JSON.parse(new TextDecoder().decode(bytes)) as Report);
  };
  const instance = await WebAssembly.instantiate(module, { worker: { report, milliseconds: () => performance.now() } });
  const exports = instance.exports as unknown as Exports;
  return exports;
}

async function obey(order: object, file: Uint8Array): Promise<void> {
  const [exports, json] = [await engine, new TextEncoder().encode(JSON.stringify(order))];
  // Addresses come as signed numbers.
  const start = exports.inbox(json.length + file.length) >>> 0;
  const memory = new Uint8Array(exports.memory.buffer);
  memory.set(json, start);
  memory.set(file, start + json.length);
  exports.obey(json.length);
}

onmessage = ({ data }: MessageEvent<Letter>) => {
  if ("module" in data) {
    engine = instantiate(data.module);
    return;
  }
  obey(data.order, data.file ?? new Uint8Array()).catch((error: unknown) => {
    const { name, message } = error as Error;
    tell({ is: "crash", name, message });
  });
};
