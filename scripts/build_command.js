// Bundles the command and the Wasm module into dist/.
import { chmodSync, copyFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "vite";
import { root } from "./run.js";
import { engineAlias } from "./toolchain.js";

/** What the command reads at run time. All but the first are for the pictures in Word files. */
const companions = [
  "build/wasm/wasm/engine.wasm",
  "node_modules/@resvg/resvg-wasm/index_bg.wasm",
  "node_modules/@expo-google-fonts/arimo/400Regular/Arimo_400Regular.ttf",
  "node_modules/@expo-google-fonts/arimo/700Bold/Arimo_700Bold.ttf",
];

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
      assetsInlineLimit: Number.POSITIVE_INFINITY,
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
  for (const file of companions) copyFileSync(join(root, file), join(root, "dist", basename(file)));
  chmodSync(join(root, "dist/restrata.js"), 0o755);
}
