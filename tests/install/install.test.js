// Each way of installing, in a folder outside the checkout.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { root } from "../../scripts/run.js";
import { compile, toolEnvironment } from "../../scripts/toolchain.js";
import { assertClose, scratchFile } from "../command/support/command.js";

/** Without the variables by which `npm test` would steer the npm that is under test. */
const plain = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local)/.test(name)),
);

function output(program, words, cwd, env = plain) {
  const { status, stdout, stderr } = spawnSync(program, words, { cwd, env, encoding: "utf8" });
  assert.equal(status, 0, `${program} ${words.join(" ")}\n${stdout}\n${stderr}`);
  return stdout.trim();
}

/** Installs globally, but under a scratch prefix. */
function assertInstalls(name, source, environment) {
  const folder = scratchFile(name);
  mkdirSync(folder);
  const how = ["--global", "--install-links", "--prefix", folder, "--prefer-offline", "--no-audit"];
  output("npm", ["install", ...how, source], folder, environment);

  const restrata = (...words) => output(join(folder, "bin/restrata"), words, folder);
  const table = ["--counts", "90,10;0,50", "--rates", "0.01,0.2", "--rrr", "0,0.5"];
  const { estimates } = JSON.parse(restrata("impact", ...table, "--json", "--report", "report.docx"));
  assertClose(estimates.prevented_williams.value, 10 * 0.2 * 0.5, 1e-12);
  assert.ok(readFileSync(join(folder, "report.docx")).includes("word/media/"));

  const page = restrata("page");
  assert.match(page, /node_modules.restrata.dist.index\.html$/);
  assert.match(readFileSync(page, "utf8"), /id="file:engine\.wasm"/);
}

test("the tarball installs with no compiler and no network", () => {
  // Packed from a copy whose build does nothing, since a real one would rewrite dist/ under the other tests.
  const copy = scratchFile("package");
  for (const name of ["dist", "package.json"])
    cpSync(join(root, name), join(copy, name), { recursive: true });
  mkdirSync(join(copy, "scripts"));
  writeFileSync(join(copy, "scripts/build.js"), "");
  const tarball = join(copy, output("npm", ["pack", "--silent"], copy));
  assertInstalls("from-tarball", tarball, { ...plain, npm_config_offline: "true" });
});

test("a git URL builds and installs", {
  skip: !existsSync(join(root, ".git")) && "This is no git checkout.",
}, () => {
  // All of the build runs but the C++ compilation, which this checkout has just been through.
  const environment = { ...plain, RESTRATA_ENGINE: join(root, "build/wasm/wasm") };
  assertInstalls("from-git", `git+${pathToFileURL(root).href.replace(/\/$/, "")}`, environment);
});

test("cmake --install gives the core to find_package", () => {
  compile("native", ["core"]);
  const [prefix, build] = [scratchFile("prefix"), scratchFile("example")];
  const cmake = (...words) => output("cmake", words, root, toolEnvironment());
  cmake("--install", "build/native", "--prefix", prefix);
  // The tests' library is built with the sanitizers, so a program that links it needs them too.
  const compiler = ["-DCMAKE_CXX_COMPILER=clang++", "-DCMAKE_CXX_FLAGS=-fsanitize=address,undefined"];
  cmake("-S", "examples/library", "-B", build, "-G", "Ninja", `-DCMAKE_PREFIX_PATH=${prefix}`, ...compiler);
  cmake("--build", build);
  // 1 − (4/5)(2/3)
  assert.equal(output(join(build, "kaplan_meier"), [], root, toolEnvironment()), "Risk by 4 years: 0.467");
});
