import createModule from "#engine";
import type { Host } from "./protocol.ts";

/** An engine on the calling thread: inside a worker, or in a script. */
export function localHost(compiled: WebAssembly.Module): Host {
  const engine = createModule({
    instantiateWasm(imports, receive) {
      receive(new WebAssembly.Instance(compiled, imports));
      return {};
    },
  }).then((module) => new module.Engine());
  return { respond: async (request, bulk) => (await engine).respond(request, bulk), close() {} };
}
