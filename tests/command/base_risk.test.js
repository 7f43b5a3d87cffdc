// A marker added to a given model, or to a column of its risks. R's values: tests/reference/base_risk.R.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import Papa from "papaparse";
import { assertClose, assertRefused, expected, report, restrata, scratchFile } from "./support/command.js";
import { gbsgOutcome, predictions, rotterdamModel } from "./support/models.js";

const gbsg = "tests/reference/data/gbsg.csv";
const model = rotterdamModel();
const scored = predictions(gbsg, { model });
const question = { marker: "pgr", cutoffs: "0.3,0.5", bootstrap: 0 };
const column = { "base-risk": "risk" };
const threeYears = { ...gbsgOutcome, horizon: 1096 };

/** GBSG with the model's risks, as `written` gives them. */
function withRisks(written = (risk) => risk, rows = scored) {
  const changed = rows.map((row, index) => ({ ...row, risk: written(Number(row.risk), index) }));
  return scratchFile("risks.csv", Papa.unparse(changed));
}

function assertAsInR(id, ...words) {
  const { values, tolerance } = expected("base_risk", id);
  const path = scratchFile("rows.csv");
  const result = report("compare", ...words, question, { "save-rows": path });
  const named = (start) => Object.entries(result.estimates).find(([name]) => start.test(name))[1].value;
  assertClose(named(/^coef_old\./), values.slope_old, tolerance, "old slope");
  assertClose(named(/^coef\..*\(log (hazard|odds)\)$/), values.slope_new, tolerance, "new slope");
  assertClose(named(/^coef\.pgr/) / values.marker, 1, tolerance, "marker");
  assertClose(named(/^marker_chisq/), values.chisq, tolerance, "χ²");
  const rows = Papa.parse(readFileSync(path, "utf8"), { header: true, dynamicTyping: true }).data;
  for (const side of ["old", "new"]) {
    for (const [row, risk] of values[`first_${side}`].entries())
      assertClose(rows[row][`risk_${side}`], risk, tolerance, side);
  }
  return result;
}

test("a saved model of another horizon gives R's fits, with no question about units", () => {
  const unitless = { ...threeYears, "time-unit": undefined };
  const { methods } = assertAsInR("censored", gbsg, unitless, { "base-model": model });
  assert.match(methods.join(" "), /recalibrated to the cohort.*log\(−log\(1 − risk\)\)/);
});

test("a column of risks gives R's fits, and percent and survival are asked about", () => {
  assertAsInR("censored", withRisks(), threeYears, column);
  assertAsInR("yes_no", withRisks(), { outcome: "status" }, column);
  const forms = { percent: (risk) => 100 * risk, survival: (risk) => 1 - risk };
  for (const [scale, written] of Object.entries(forms)) {
    const words = [withRisks(written), threeYears, column];
    assertRefused(restrata("compare", ...words, question), new RegExp(`--risk-scale ${scale}\\s`));
    assertAsInR("censored", ...words, { "risk-scale": scale });
  }
});

test("risks of 0% and 100% keep their rows", () => {
  const file = withRisks((risk) => `${Math.round(100 * risk ** 5)}%`);
  const { rows, warnings } = assertAsInR("rounded", file, gbsgOutcome, column);
  assert.equal(rows.used, 686);
  assert.ok(warnings.some(({ code }) => code === "certain_risks"));
});

test("the marker is imputed and the given risk is not, on any number of workers", () => {
  const gaps = scored.map((row, index) => (index % 10 === 0 ? { ...row, pgr: "" } : row));
  const file = withRisks((risk, index) => (index < 6 ? "" : risk), gaps);
  const imputing = { ...question, missing: "impute", imputations: 3, bootstrap: 10 };
  const [one, two] = [1, 2].map((workers) =>
    report("compare", file, gbsgOutcome, column, imputing, { workers }),
  );
  assert.equal(one.rows.used, 680);
  assert.deepEqual(one.estimates, two.estimates);
  const { lower, upper } = one.estimates["coef.pgr"];
  const { marker } = expected("base_risk", "censored").values;
  assert.ok(lower < marker && marker < upper && upper < 0);
});

test("a model without risks enters by its groups", () => {
  const myeloma = ["examples/myeloma_simulated.csv", { time: "months", event: "died", horizon: 24 }];
  const rest = { marker: "age", cutoffs: 0.3, bootstrap: 0 };
  const staging = { map: "b2m_mgl=b2m_diagnosis,albumin_gdl=albumin" };
  const staged = restrata("predict", myeloma[0], { model: "myeloma-iss" }, staging).stdout;
  const byModel = report("compare", ...myeloma, rest, { "base-model": "myeloma-iss" }, staging);
  const file = scratchFile("staged.csv", staged.replaceAll("undetermined", ""));
  const byColumn = report("compare", file, myeloma[1], rest, { base: "group" });
  for (const name of ["marker_chisq", "nri"])
    assertClose(byModel.estimates[name].value, byColumn.estimates[name].value, 1e-9, name);
});

test("tailor takes the model's inputs as traits, and its rule and project can be used again", () => {
  const [rule, project] = [scratchFile("rule.json"), scratchFile("project.json")];
  const words = ["tailor", gbsg, gbsgOutcome, question, { "base-model": model }];
  const made = report(...words, { "save-model": rule, "save-project": project });
  const saved = JSON.parse(readFileSync(rule, "utf8"));
  assert.deepEqual(saved.inputs.map(({ name }) => name).sort(), ["age", "grade3", "nodes", "size_cat"]);
  assert.equal(saved.rule.old_model, undefined);
  const checked = report(...words, { rule });
  assertClose(checked.estimates.share_tested.value, made.estimates.share_tested.value, 1e-12);
  assert.deepEqual(report("run", project, gbsg).estimates, made.estimates);
});

test("mixtures are refused, with the way to ask", () => {
  const file = withRisks();
  const compare = (options) => restrata("compare", file, gbsgOutcome, { ...question, ...options });
  assertRefused(compare({ old: "risk" }), /--base-risk/);
  assertRefused(compare({ "old-model": model }), /--base-model/);
  assertRefused(compare({ ...column, base: "age" }), /one thing/);
  assertRefused(compare({ ...column, marker: "risk" }), /is the given risk/);
  assertRefused(compare({ ...column, marker: undefined }), /Choose the new marker/);
  assertRefused(compare({ "base-risk": "status" }), /no risks but 0% and 100%/);
});
