// Builds the page and the command into dist/.
import "./install.js";
import { compile } from "./toolchain.js";

compile("wasm");
// Imported late, since their packages may only just have been installed.
await (await import("./build_command.js")).buildCommand();
await (await import("./build_page.js")).buildPage();
