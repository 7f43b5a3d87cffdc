// The quick form of tests/simulations/marker.js.
import assert from "node:assert/strict";
import { test } from "node:test";
import { simulate } from "../simulations/marker.js";

const small = {
  size: 600,
  intercept: -1.8,
  cutoffs: [0.1, 0.25],
  freshSize: 10000,
  cohorts: 50,
  resamples: 60,
};

test("with noise markers, the apparent gain is wrong and the corrected gain is not", async () => {
  for (const [name, { apparent, corrected, truth, error }] of Object.entries(
    await simulate({ ...small, markerEffect: 0 }),
  )) {
    assert.ok(apparent - truth > 3 * error, `${name}: apparent ${apparent}, truth ${truth}`);
    assert.ok(
      Math.abs(corrected - truth) < 3 * error,
      `${name}: corrected ${corrected}, truth ${truth} ± ${error}`,
    );
  }
});

test("with a real marker, the intervals cover the truth", async () => {
  for (const [name, { coverage }] of Object.entries(
    await simulate({ ...small, markerEffect: Math.log(1.8) }),
  )) {
    // Three standard errors below 95%, for 50 cohorts.
    assert.ok(coverage > 0.857, `${name}: ${coverage}`);
  }
});
