// Bundles the command and the Wasm module into dist/.
import { chmodSync, copyFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { root } from "./run.js";
import { engineAlias } from "./toolchain.js";

export async function buildCommand() {
  const source = join(root, "wasm/command");
  await build({
    root,
    configFile: false,
    logLevel: "warn",
    resolve: { alias: engineAlias },
    ssr: { noExternal: true },
    build: {
      ssr: true,
      target: "node20",
      emptyOutDir: false,
      rolldownOptions: {
        input: {
          restrata: `${source}/main.ts`,
          worker: `${source}/worker.ts`,
          library: `${source}/library.ts`,
        },
        output: { chunkFileNames: "[name].part.js", banner: "#!/usr/bin/env node" },
      },
    },
  });
  copyFileSync(join(root, "build/wasm/wasm/engine.wasm"), join(root, "dist/engine.wasm"));
  chmodSync(join(root, "dist/restrata.js"), 0o755);
}
