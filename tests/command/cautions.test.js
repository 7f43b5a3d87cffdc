// Cohorts that can be analysed but would mislead, made from GBSG's 686 women.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertRefused, report, restrata, scratchFile } from "./support/command.js";

const [header, ...lines] = readFileSync("tests/reference/data/gbsg.csv", "utf8").trim().split("\n");
const names = header.replaceAll('"', "").split(",");
const women = lines.map((line) =>
  Object.fromEntries(line.split(",").map((cell, at) => [names[at], Number(cell)])),
);

/** With a column "extra" from each woman and her position. */
function withExtra(extra) {
  const rows = women.map((woman, row) => `${lines[row]},${extra(woman, row)}`);
  return scratchFile("extra.csv", [`${header},extra`, ...rows].join("\n"));
}

const outcome = { time: "rfstime", event: "status", horizon: 1826, bootstrap: 0 };
const comparison = { ...outcome, base: "nodes", marker: "extra", cutoffs: 0.5 };
const warningOf = ({ warnings }, code) => warnings.find((warning) => warning.code === code)?.message;

test("an ordinary cohort draws no caution", () => {
  const { warnings } = report(
    "compare",
    withExtra(({ pgr }, row) => (row % 8 ? pgr : "")),
    comparison,
  );
  assert.deepEqual(
    warnings.map(({ code }) => code),
    ["not_corrected"],
  );
});

test("gaps that follow the outcome are pointed out", () => {
  const file = withExtra(({ pgr, status }, row) => (status === 0 && row % 2 ? "" : pgr));
  assert.match(
    warningOf(report("compare", file, comparison), "selective_gaps"),
    /and 0% of them had the event/,
  );
});

test("a slip in typing is named by its row, and not by its value", () => {
  const message = warningOf(
    report(
      "compare",
      withExtra(({ age }, row) => (row === 6 ? 4900 : age)),
      comparison,
    ),
    "far_outlier",
  );
  assert.match(message, /"extra" in data row 7/);
  assert.doesNotMatch(message, /4,?900/);
});

test("a horizon in the wrong unit is pointed out", () => {
  const result = report(
    "compare",
    withExtra(({ age }) => age),
    { ...comparison, horizon: 120 },
  );
  assert.match(warningOf(result, "early_horizon"), /of the 299 events/);
});

test("a column that is ticked or blank is refused, and one of codes and a word can be categories", () => {
  assertRefused(
    restrata(
      "compare",
      withExtra(({ hormon }) => (hormon ? "yes" : "")),
      comparison,
    ),
    /"extra".*blank/,
  );
  assertRefused(
    restrata(
      "compare",
      withExtra(({ grade }, row) => (row % 9 ? grade : "X")),
      comparison,
    ),
    /--factors extra/,
  );
});

test("a first level without events is not the reference, and a dropped one is not named", () => {
  const file = withExtra((_, row) => (row === 0 ? "Abbess" : row % 3 ? "nurse" : "pilot"));
  assert.equal(women[0].status, 0);
  const compared = report("compare", file, comparison);
  assert.match(warningOf(compared, "infinite_estimate"), /for "extra=Abbess":/);
  assert.ok(Math.abs(compared.estimates["coef.extra=pilot"].value) < 0.5);

  const developed = report("develop", file, { ...outcome, predictors: "nodes,extra", bootstrap: 10 });
  assert.equal(developed.estimates["coef.extra=pilot"], undefined);
  assert.doesNotMatch(JSON.stringify(developed), /Abbess/);
});
