import { join } from "node:path";
import { root } from "../../../scripts/run.js";
import { loadedEngine, peerSeconds, seconds, workload } from "../tools.js";

const givenRisks = {
  time: "time",
  event: "event",
  horizon: 10,
  old: "risk_old",
  new: "risk_new",
  traits: "male,age,smoker,sbp,tc",
};
const example = {
  time: "followup_years",
  event: "cvd_death",
  horizon: 10,
  "time-unit": "years",
  "old-model": "framingham-1991",
  "new-model": "score-2003",
  set: "outcome=cvd_death,ecg_lvh=0,region=low",
  "out-of-range": "extrapolate",
  recalibrate: true,
  "recalibrate-which": "old",
  cutoffs: 0.05,
  rrr: "0,0.25",
  "split-by": "sex",
};

async function tailorSeconds(file, options) {
  const { ask } = await loadedEngine(file);
  return seconds(() => ask("run", { analysis: "tailor", options }));
}

const peer = () => 1000 * peerSeconds("nri", workload("screening", 20115), 100);
// So many classes that much of the cohort moves.
const manyCutoffs = Array.from({ length: 7 }, (_, step) => 0.0005 * 2.2 ** step);

export default [
  {
    name: "tailor",
    about: "Given risks, 20,115 rows: everything, against 1,000 resamples of the NRI alone",
    peer,
    ours: () => tailorSeconds(workload("screening", 20115), { ...givenRisks, cutoffs: 0.05 }),
    target: 5,
  },
  {
    name: "tailor-example",
    about: "The same for the screening example, which recalibrates in every resample",
    peer,
    ours: () => tailorSeconds(join(root, "examples/screening.csv"), example),
    target: 5,
  },
  ...[20000, 200000].map((rows) => ({
    name: "tailor-growth",
    about: `${rows.toLocaleString("en")} rows, of whom over a quarter are reclassified; 10 resamples and 50 folds`,
    ours: () =>
      tailorSeconds(workload("screening", rows), { ...givenRisks, cutoffs: manyCutoffs, bootstrap: 10 }),
  })),
];
