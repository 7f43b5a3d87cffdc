// Bundles the page, the Wasm module and the examples into the one file dist/index.html.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "vite";
import { notices } from "./notices.js";
import { root } from "./run.js";
import { engineAlias } from "./toolchain.js";

/**
 * One script and one style sheet, with workers and fonts inside them.
 * @param {string} entry
 */
async function bundle(entry) {
  /** @type {Set<string>} */
  const sources = new Set();
  /** @type {() => import("vite").Plugin[]} */
  const plugins = () => [
    {
      name: "restrata",
      enforce: "pre",
      // The loader is handed a compiled module, so the address that it would fetch is never used.
      transform: (code, id) =>
        id === engineAlias["#engine"] ? code.replaceAll("import.meta.url", '"about:blank"') : null,
      renderChunk(_, chunk) {
        for (const id of chunk.moduleIds) sources.add(id);
      },
    },
  ];
  const built = await build({
    root,
    configFile: false,
    logLevel: "warn",
    resolve: { alias: engineAlias },
    plugins: plugins(),
    worker: { format: "iife", plugins },
    build: {
      write: false,
      cssCodeSplit: false,
      assetsInlineLimit: Number.POSITIVE_INFINITY,
      chunkSizeWarningLimit: Number.POSITIVE_INFINITY,
      reportCompressedSize: false,
      modulePreload: false,
      rolldownOptions: {
        input: join(root, entry),
        output: { format: "iife" },
        checks: { bundlerTimings: false },
        // Late imports are in the one script too, so Vite's loader for them needs no address.
        transform: { define: { "import.meta": "{}" } },
      },
    },
  });
  const [script, ...assets] = /** @type {import("vite").Rolldown.RolldownOutput} */ (built).output;
  const style = assets.map((asset) => ("source" in asset ? asset.source : "")).join("");
  return { script: script.code, style, sources };
}

/**
 * A file carried in the page, which web/engine/embedded.ts reads back.
 * @param {string} name
 * @param {string | Buffer} content
 */
function embed(name, content) {
  const packed = gzipSync(content, { level: 9 }).toString("base64");
  return `<script type="application/gzip" id="file:${name}">${packed}</script>`;
}

/**
 * A whole page whose policy lets its own script run and allows no connection.
 * @param {string} entry
 * @param {string[]} files Each made by `embed`.
 */
async function page(entry, files) {
  const { script, style, sources } = await bundle(entry);
  // Either sequence would change where the HTML parser ends the script.
  const code = script.replace(/<(?=\/script|!--)/gi, "\\x3c");
  /** @type {Record<string, string>} */
  const parts = {
    hash: createHash("sha256").update(code).digest("base64"),
    icon: readFileSync(join(root, "web/shell/logo.svg")).toString("base64"),
    style: `<style>${style}</style>`,
    files: [...files, embed("notices.txt", notices(sources))].join("\n"),
    script: `<script>${code}</script>`,
  };
  const template = readFileSync(join(root, "web/page.html"), "utf8");
  return template.replace(/<!--(\w+)-->|\{(\w+)\}/g, (_, block, value) => parts[block ?? value] ?? "");
}

export async function buildPage() {
  const engine = embed("engine.wasm", readFileSync(join(root, "build/wasm/wasm/engine.wasm")));
  const examples = readdirSync(join(root, "examples"))
    .filter((name) => name.endsWith(".csv"))
    .map((name) => embed(name, readFileSync(join(root, "examples", name))));
  const html = await page("web/main.tsx", [engine, ...examples]);
  mkdirSync(join(root, "dist"), { recursive: true });
  writeFileSync(join(root, "dist/index.html"), html);
}
