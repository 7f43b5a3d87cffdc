// An R script that recomputes a report's main point estimates from its analysed rows.
import { harmless, type Report } from "../../wasm/report.ts";
import classes from "./r/classes.R?raw";
import compare from "./r/compare.R?raw";
import cutpoints from "./r/cutpoints.R?raw";
import develop from "./r/develop.R?raw";
import outcome from "./r/outcome.R?raw";
import performance from "./r/performance.R?raw";
import tailor from "./r/tailor.R?raw";
import validate from "./r/validate.R?raw";
import verdict from "./r/verdict.R?raw";

/** Each analysis's parts, which together fill the vector `found`, and the estimates that they give. */
const scripts: Record<string, { parts: string[]; estimates: RegExp }> = {
  compare: {
    parts: [performance, classes, compare],
    estimates:
      /^(nri(_events|_nonevents)?|idi|(auc|c|brier|oe|slope)_(old|new)|prevented(_williams|_equal_treatment)?)$/,
  },
  tailor: { parts: [classes, tailor], estimates: /^(nri_all|nri_tailored|gain|share_tested)$/ },
  develop: { parts: [develop], estimates: /^(c|r2|loglik|coef\..*)$/ },
  cutpoints: { parts: [cutpoints], estimates: /^worst_chisq$/ },
  validate: { parts: [performance, validate], estimates: /^(auc|c|brier|oe|slope)$/ },
};

const rowsFile = ({ downloads }: Report) => downloads.find(({ name }) => name === "rows")?.file_name;

export function hasRScript(report: Report): boolean {
  return report.analysis in scripts && !!rowsFile(report);
}

/** R reads a JSON string or number as it stands. */
function literal(value: unknown): string {
  if (Array.isArray(value)) return `c(${value.map(literal).join(", ")})`;
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  return value === undefined || value === null ? "NULL" : JSON.stringify(harmless(value));
}

export function rScript(report: Report): string {
  const { options, estimates, version } = report;
  const { parts, estimates: isChecked } = scripts[report.analysis] as (typeof scripts)[string];
  const code = [outcome, ...parts, verdict].join("\n");
  const settings = Object.entries({
    horizon: options.horizon,
    cutoffs: options.cutoffs,
    rrr: options.rrr,
    already_treated: options["already-treated"] === true,
    ties: options.ties,
    imputed: options.missing === "impute",
  }).filter(([name]) => new RegExp(`\\b${name}\\b`).test(code.replace(/#.*/g, "")));
  const reported = Object.entries(estimates)
    .filter(([name]) => isChecked.test(name))
    .map(([name, { value, apparent }]) => `  ${literal(name)} = ${apparent ?? value ?? "NA"}`);
  return `# Recomputes the main point estimates of a Restrata ${version} report, and sets them beside its own.
# Download the analysed rows into the same folder and run this there, or give their path:
#   Rscript THIS_FILE.R [ROWS.csv]
# It checks estimates before any correction for optimism, and no intervals: it does not repeat the resampling.
library(survival)

path <- c(commandArgs(trailingOnly = TRUE), ${literal(rowsFile(report))})[1]
${settings.map(([name, value]) => `${name} <- ${literal(value)}`).join("\n")}
reported <- c(
${reported.join(",\n")}
)

${code}`;
}
