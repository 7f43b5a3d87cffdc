// Times the jobs in jobs/ beside native R, on one worker.
// A job is { name, about, ours, peer?, target? }, where ours and peer return seconds.
import { readdirSync } from "node:fs";
import { findProgram, stop } from "../../scripts/run.js";
import { compile } from "../../scripts/toolchain.js";

if (!findProgram(["Rscript"]))
  stop("The benchmark needs R, with the packages that tests/bench/peers.R names.");
compile("wasm", ["bench"]);

const words = process.argv.slice(3);
const names = words.filter((word) => !word.startsWith("--"));
const time = (seconds) =>
  seconds < 1 ? `${(1000 * seconds).toPrecision(3)} ms` : `${seconds.toPrecision(3)} s`;

console.log("| Job | What | R | Restrata | Ratio | Target |\n|---|---|--:|--:|--:|--:|");
for (const file of readdirSync(new URL("jobs", import.meta.url))) {
  for (const { name, about, ours, peer, target } of (await import(`./jobs/${file}`)).default) {
    if (names.length > 0 && !names.includes(name)) continue;
    const theirs = words.includes("--ours") ? undefined : await peer?.();
    const mine = await ours();
    const ratio = theirs / mine;
    const verdict = target ? `${target}×${ratio < target ? ", missed" : ""}` : "";
    const cells = [
      name,
      about,
      theirs ? time(theirs) : "",
      time(mine),
      theirs ? `${ratio.toFixed(1)}×` : "",
      verdict,
    ];
    console.log(`| ${cells.join(" | ")} |`);
  }
}
