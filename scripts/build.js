// Builds the page and the command into dist/.
import "./install.js";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { root } from "./run.js";
import { compile } from "./toolchain.js";

// Another checkout's compiled module spares a second compilation of the same sources.
if (process.env.RESTRATA_ENGINE)
  cpSync(process.env.RESTRATA_ENGINE, join(root, "build/wasm/wasm"), { recursive: true });
else compile("wasm");
// Imported late, since their packages may only just have been installed.
await (await import("./build_command.js")).buildCommand();
await (await import("./build_page.js")).buildPage();
