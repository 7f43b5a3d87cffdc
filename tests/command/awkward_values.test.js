import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertRefused, report, restrata, scratchFile } from "./support/command.js";

test("predict hands back long codes digit for digit", () => {
  const rows = ["01234,12345678901234567890,2,4", "00012,12345678901234567891,6,3"];
  const file = scratchFile("codes.csv", ["ward,barcode,b2m_mgl,albumin_gdl", ...rows].join("\n"));
  const lines = restrata("predict", file, { model: "myeloma-iss" }).stdout.trim().split("\n");
  assert.deepEqual(lines.slice(1), [`${rows[0]},I`, `${rows[1]},III`]);
});

test("a rare level without events is never the reference patient", () => {
  // Its first person is censored.
  const [header, ...lines] = readFileSync("tests/reference/data/gbsg.csv", "utf8").trim().split("\n");
  const rows = lines.map((line, row) => `${line},${row === 0 ? "rare" : row % 2 ? "odd" : "even"}`);
  const file = scratchFile("rare.csv", [`${header},kind`, ...rows].join("\n"));
  const options = {
    time: "rfstime",
    event: "status",
    predictors: "nodes,kind",
    select: "none",
    bootstrap: 0,
  };
  assert.match(
    JSON.stringify(report("develop", file, options).sections),
    /reference patient with [^"]*kind (odd|even)/,
  );
});

test("the command takes its own advice about a flag", () => {
  const options = {
    time: "followup_years",
    event: "cvd_death",
    horizon: 5,
    "time-unit": "years",
    bootstrap: 0,
  };
  const model = { model: "score-2003", set: "region=low", "out-of-range": "exclude" };
  const [advice] = restrata("validate", "examples/screening.csv", options, model).stderr.match(
    /--recalibrate=\S+/,
  );
  assert.equal(restrata("validate", "examples/screening.csv", options, model, advice).status, 0);
});

test("an event column of ones and blanks is asked about", () => {
  const clean = "tests/reference/pitfalls/clean.csv";
  const file = scratchFile("blanks.csv", readFileSync(clean, "utf8").replace(/^(\d+,[\d.]+),0,/gm, "$1,,"));
  const options = { time: "time", event: "event", horizon: 5 };
  assertRefused(restrata("outcome", file, options), /blank in 37 rows/, /--blank-status no-event/);
  const answered = report("outcome", file, options, { "blank-status": "no-event" });
  assert.deepEqual(answered.estimates, report("outcome", clean, options).estimates);
});
