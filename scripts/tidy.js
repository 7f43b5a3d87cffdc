// Runs clang-tidy on all C++. Most of its time goes on the libraries' headers, so the files of each
// of the core's layers are joined into one unit. Their private names must therefore differ.
import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { root, stop } from "./run.js";
import { toolEnvironment } from "./toolchain.js";

/** @param {string[]} sources Paths from the project's root. */
export async function tidy(sources) {
  const environment = toolEnvironment();
  const tools = environment.RESTRATA_TOOLS;
  const emscripten = join(tools, "lib/emscripten-4.0.9");
  const common = ["-std=c++23", `-I${root}core`, `-isystem${tools}/libraries`, '-DRESTRATA_VERSION=""'];
  const native = [...common, `-I${root}tests/core`, `-isystem${tools}/include`];
  const sysroot = join(emscripten, "cache/sysroot");
  const wasm = [
    ...common,
    ...["--target=wasm32-unknown-emscripten", `--sysroot=${sysroot}`, `-isystem${sysroot}/include/compat`],
    ...["-msimd128", ...["SSE", "SSE2", "SSE3", "SSSE3", "SSE4_1", "SSE4_2"].map((set) => `-D__${set}__`)],
  ];

  /** @type {Map<string, string[]>} */
  const units = new Map();
  for (const file of sources.filter((source) => source.endsWith(".cpp"))) {
    // A program's own file defines an entry point, so it cannot be joined with another.
    const unit = /^(core\/\w+|tests\/core|tests\/bench)\//.exec(file)?.[1] ?? file;
    units.set(unit, [...(units.get(unit) ?? []), file]);
  }

  mkdirSync(join(root, "build/tidy"), { recursive: true });
  const waiting = [...units].sort(([, first], [, second]) => second.length - first.length);
  let failed = false;
  async function work() {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const [unit, files] = next;
      const joined = join(root, "build/tidy", `${unit.replace(/\W/g, "_")}.cpp`);
      writeFileSync(joined, files.map((file) => `#include "${root}${file}"\n`).join(""));
      const flags = /^(wasm|tests\/bench)\b/.test(unit) ? wasm : native;
      const options = { env: environment, maxBuffer: 1 << 26 };
      await promisify(execFile)("clang-tidy", ["--quiet", joined, "--", ...flags], options).catch((error) => {
        console.error(error.stdout || error.message);
        failed = true;
      });
    }
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failed) stop("clang-tidy failed.");
}
