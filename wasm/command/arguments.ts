// From the command's words to a request. The core checks the values.
import { readFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import { type AnalysisKind, type AnalysisRequest, Refusal } from "../protocol.ts";
import { analysisHelp, generalHelp } from "./help.ts";

/** The options that the command handles itself, each with what it takes and its help. */
export const ownOptions = {
  json: ["", "Print the report as JSON."],
  report: ["FILE", "Also write the report to a file."],
  "save-model": ["FILE", "Save the model, where the analysis makes one."],
  "save-rows": ["FILE", "Save the analysed rows as CSV, where the analysis offers them."],
  workers: ["N", "How many workers may share the work. It never changes a result."],
  encoding: ["NAME", "The encoding of a text file that is not UTF-8, such as windows-1252."],
  sheet: ["NAME", "The sheet of an Excel file. Default: the first that holds a table."],
  "missing-values": ["A,B", "Values that mean missing, in any column; or in one, as marker=99."],
  "decimal-mark": ["point|comma", "Settles numbers such as 1,234, where the file does not."],
  "date-order": ["day-first|month-first", "Settles dates such as 01/02/2024, where the file does not."],
  help: ["", "Show this."],
} as const;

export type OwnValues = Partial<Record<keyof typeof ownOptions, string>>;

export type Command = { help: string } | { request: AnalysisRequest; data?: string; own: OwnValues };

function refuse(message: string): never {
  throw new Refusal({ code: "bad_command", message });
}

/** Each option's value, or "true" for a flag, and the other words. */
function readWords(words: string[], kind: AnalysisKind) {
  const takesValue = new Map([
    ...kind.options.map((option) => [option.name, option.kind !== "flag"] as const),
    ...Object.entries(ownOptions).map(([name, [value]]) => [name, value !== ""] as const),
  ]);
  const options = Object.fromEntries(
    [...takesValue].map(([name, takes]) => [name, { type: takes ? "string" : "boolean" } as const]),
  );
  // Strict parsing would refuse a negative number as a value.
  const { tokens, positionals } = parseArgs({ args: words, options, strict: false, tokens: true });

  const values: Record<string, string> = {};
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const { name, rawName, value } = token;
    if (!takesValue.has(name)) refuse(`There is no option ${rawName}. See: restrata ${kind.name} --help`);
    if (takesValue.get(name) && (!value || value.startsWith("--"))) refuse(`${rawName} needs a value.`);
    const earlier = values[name];
    const isList = name === "missing-values" || kind.options.some((each) => each.name === name && each.list);
    if (earlier !== undefined && !isList) refuse(`${rawName} is given twice.`);
    values[name] = earlier === undefined ? (value ?? "true") : `${earlier},${value}`;
  }
  return { values, positionals };
}

export async function parseCommand([verb, ...words]: string[], catalogue: AnalysisKind[]): Promise<Command> {
  if (verb === undefined || ["help", "--help", "-h"].includes(verb)) return { help: generalHelp(catalogue) };
  const kind = catalogue.find(({ name }) => name === verb);
  if (!kind) refuse(`There is no command "${verb}". See: restrata --help`);

  const { values, positionals } = readWords(words, kind);
  if (values.help) return { help: analysisHelp(kind) };
  if (positionals.length !== (kind.needs === "no_data" ? 0 : 1)) {
    refuse(`restrata ${verb} takes ${kind.needs === "no_data" ? "no" : "one"} data file.`);
  }
  if (values.workers && !/^[1-9]\d*$/.test(values.workers)) refuse("--workers takes a whole number from 1.");

  const options: Record<string, string> = {};
  for (const { name, kind: optionKind } of kind.options) {
    const value = values[name];
    if (value === undefined) continue;
    // A built-in name has no dot or slash.
    options[name] = optionKind === "file" && /[./\\]/.test(value) ? await readFile(value, "utf8") : value;
  }
  return { request: { analysis: verb, options }, data: positionals[0], own: values };
}
