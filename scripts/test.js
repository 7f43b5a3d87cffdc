// Runs every test. `npm test -- core "[cox]"` or `npm test -- command compare` runs a part.
import "./install.js";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fuzz } from "./fuzz.js";
import { root, run, stop } from "./run.js";
import { compile, toolEnvironment } from "./toolchain.js";

const [only, filter = ""] = process.argv.slice(2);

if (!only || only === "core") {
  compile("native", ["core_tests"]);
  run("build/native/tests/core_tests", filter ? [filter] : [], toolEnvironment());
}
if (!only || only === "fuzz") fuzz(filter);
if (only !== "core" && only !== "fuzz") {
  await import("./build.js");
  const folders = only ? [only] : ["command", "page", "install"];
  const files = folders
    .flatMap((folder) => readdirSync(join(root, "tests", folder)).map((name) => join("tests", folder, name)))
    .filter((file) => file.endsWith(".test.js") && file.includes(filter));
  if (files.length === 0) stop(`No test file in ${folders.join(", ")} is named like "${filter}".`);
  run(process.execPath, ["--test", "--test-concurrency=2", "--test-reporter=spec", ...files]);
}
