// The Wasm module, compiled once, and the workers that run it.
import { type AnalysisKind, ask, type Host } from "../../wasm/protocol.ts";
import { workerHost } from "../../wasm/worker_host.ts";
import { embeddedFile } from "./embedded.ts";
import EngineWorker from "./worker.ts?worker&inline";

let compiled: WebAssembly.Module;
let catalogue: AnalysisKind[];

/** The page awaits this before it mounts, so all else here answers at once. */
export async function loadEngine() {
  compiled = await WebAssembly.compile(await embeddedFile("engine.wasm").arrayBuffer());
  const host = startHost();
  catalogue = (await ask(host, "catalogue", {})).result;
  host.close();
}

/** An engine in a new worker. Another kind of worker comes from importing its file with `?worker&inline`. */
export function startHost(Kind: new () => Worker = EngineWorker): Host {
  return workerHost(compiled, (onMessage) => {
    const worker = new Kind();
    worker.onmessage = (event) => onMessage(event.data);
    worker.onerror = (event) => onMessage({ crash: event.message });
    return { post: (message) => worker.postMessage(message), terminate: () => worker.terminate() };
  });
}

export function analysisKind(name: string): AnalysisKind {
  const kind = catalogue.find((each) => each.name === name);
  if (!kind) throw new Error(`There is no analysis "${name}".`);
  return kind;
}
