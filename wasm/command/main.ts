// The `restrata` command. Exit codes: 0 for a result, 2 for a refusal or question, 1 for a fault of ours.
import { readFile, stat, writeFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { Pool, type Progress } from "../pool.ts";
import { ask, Refusal } from "../protocol.ts";
import { stepsFor } from "../reading/answers.ts";
import { checkFileSize } from "../reading/limits.ts";
import { loadFile } from "../reading/load.ts";
import { parseCommand } from "./arguments.ts";
import { refusalText } from "./help.ts";
import { startEngine } from "./node_hosts.ts";

function showProgress({ label, done, count, secondsLeft }: Progress) {
  const left = secondsLeft >= 1 ? `, ${Math.round(secondsLeft)} s left` : "";
  process.stderr.write(`\r\x1b[K${done < count ? `${label}: ${done} of ${count}${left}` : ""}`);
}

async function main(words: string[]) {
  const { host, startWorker } = await startEngine();
  const command = await parseCommand(words, (await ask(host, "catalogue", {})).result);
  if ("help" in command) return console.log(command.help);

  const { request, own } = command;
  if (command.data) {
    checkFileSize((await stat(command.data)).size);
    await loadFile(host, await readFile(command.data), own);
    await ask(host, "prepare", { steps: stepsFor(own) });
  }

  const pool = new Pool(startWorker, Number(own.workers ?? availableParallelism()), host);
  const columns = async () => (await ask(host, "extract", request)).bulk;
  const report = await pool.run(request, columns, {
    onProgress: process.stderr.isTTY ? showProgress : undefined,
  });

  if (own["save-model"]) await writeFile(own["save-model"], await pool.download("model"));
  if (own["save-rows"]) await writeFile(own["save-rows"], await pool.download("rows"));
  console.log(JSON.stringify(report));
}

// A reader that stops early, such as `head`, is no error.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

main(process.argv.slice(2)).catch((error) => {
  const isFileError = error instanceof Error && "syscall" in error;
  if (error instanceof Refusal) console.error(refusalText(error));
  else console.error(isFileError ? error.message : error);
  process.exitCode = error instanceof Refusal || isFileError ? 2 : 1;
});
