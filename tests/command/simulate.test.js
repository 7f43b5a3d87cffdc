// What the workshop says of its simulation.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ask, startEngine } from "../../dist/library.js";

const { host } = await startEngine();

async function cohorts(count, options) {
  const all = [];
  for (let seed = 1; seed <= count; ++seed) {
    const request = { analysis: "simulate", options: { ...options, bootstrap: 30, seed } };
    all.push((await ask(host, "run", request)).result.estimates);
  }
  return (name) => all.map((estimates) => estimates[name].value);
}

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const standardError = (values) =>
  Math.sqrt(mean(values.map((value) => (value - mean(values)) ** 2)) / (values.length - 1));

function assertUnbiased(values) {
  const truths = values("prevented_truth");
  const errors = values("prevented_equal_treatment").map((value, index) => value - truths[index]);
  assert.ok(Math.abs(mean(errors)) < 3 * standardError(errors), `${mean(errors)} ± ${standardError(errors)}`);
}

test("noise does harm, looks useful as published, and not once corrected", async () => {
  const values = await cohorts(20, {});
  assert.ok(values("prevented_truth").every((value) => value < 0));
  assert.ok(values("prevented_williams").filter((value) => value > 0).length >= 18);
  assertUnbiased(values);
});

test("a real marker's worth is recovered", async () => {
  const values = await cohorts(12, { "odds-ratio": 2 });
  assert.ok(values("prevented_truth").every((value) => value > 3));
  assertUnbiased(values);
});
