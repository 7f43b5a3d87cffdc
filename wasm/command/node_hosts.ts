import { readFile } from "node:fs/promises";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { localHost } from "../local_host.ts";
import type { Host } from "../protocol.ts";
import { workerHost } from "../worker_host.ts";

/** A file that the build puts beside the command. */
export function builtFile(name: string): URL {
  return new URL(name, import.meta.url);
}

/** An engine on this thread, and a way to start more in workers. */
export async function startEngine(): Promise<{ host: Host; startWorker: () => Host }> {
  const compiled = await WebAssembly.compile(await readFile(builtFile("engine.wasm")));
  const local = localHost(compiled);
  const host: Host = {
    ...local,
    // Pauses first, so that workers' messages are heard between this thread's own chunks.
    respond: (request, bulk) => setImmediate().then(() => local.respond(request, bulk)),
  };
  const startWorker = () =>
    workerHost(compiled, (onMessage) => {
      const worker = new Worker(builtFile("worker.js"));
      worker.on("message", onMessage).on("error", (error) => onMessage({ crash: String(error) }));
      return { post: (message) => worker.postMessage(message), terminate: () => worker.terminate() };
    });
  return { host, startWorker };
}
