// Imported first by each script that a fresh clone may run: installs the npm packages if they are behind.
import { statSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "./run.js";

/** @param {string} file */
const changed = (file) => statSync(join(root, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changed("node_modules/.package-lock.json") < changed("package-lock.json")) {
  // Within `npm install -g`, npm would inherit a global prefix.
  run("npm", [
    "ci",
    "--global=false",
    "--prefix",
    root,
    "--include=dev",
    "--ignore-scripts",
    "--no-audit",
    "--no-fund",
  ]);
}
