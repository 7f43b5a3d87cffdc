// The processor time and peak memory of reading each format, beside R's readers, as a Markdown table.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import writeExcelFile from "write-excel-file/node";
import { rScript, workload } from "./tools.js";

/** Runs in a process of its own, so that the peak is this file's. */
const measure = `
  import { readFileSync } from "node:fs";
  import { loadFile, startEngine } from "${new URL("../../dist/library.js", import.meta.url)}";
  const { host } = await startEngine();
  const before = process.cpuUsage();
  await loadFile(host, readFileSync(process.argv[1]));
  const { user, system } = process.cpuUsage(before);
  console.log((user + system) / 1e6, process.resourceUsage().maxRSS * 1024);`;

async function savedAs(format, csv) {
  const file = csv.replace(/csv$/, format);
  if (existsSync(file)) return file;
  if (format === "xlsx") {
    const [names, ...rows] = readFileSync(csv, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(`[${line}]`));
    await writeExcelFile([names, ...rows]).toFile(file);
  } else {
    rScript("formats.R", "write", csv, file);
  }
  return file;
}

const megabytes = (bytes) => `${Math.round(bytes / 1e6).toLocaleString("en")} MB`;
const small = workload("registry", 1e5);
const large = small.replace(/\.csv$/, "-tenfold.csv");
writeFileSync(
  large,
  readFileSync(small, "utf8").replace(/(?<=\n).*/s, (rows) => rows.repeat(10)),
);

console.log("| Format | Rows | File | Restrata | Peak memory | R |\n|---|--:|--:|--:|--:|--:|");
for (const [rows, csv] of [
  [1e5, small],
  [1e6, large],
]) {
  for (const format of ["csv", "sav", "zsav", "dta", "xlsx"]) {
    if (format === "xlsx" && 31 * rows > 6e6) continue;
    const file = await savedAs(format, csv);
    const printed = execFileSync(process.execPath, ["--input-type=module", "-e", measure, file], {
      encoding: "utf8",
    });
    const [seconds, peak] = printed.split(" ").map(Number);
    const peer = csv === small ? `${Number(rScript("formats.R", "read", file)).toFixed(2)} s` : "";
    const cells = [
      `.${format}`,
      rows.toLocaleString("en"),
      megabytes(statSync(file).size),
      `${seconds.toFixed(2)} s`,
      megabytes(peak),
      peer,
    ];
    console.log(`| ${cells.join(" | ")} |`);
  }
}
