import { loadedEngine, peerSeconds, seconds, workload } from "../tools.js";

const screening = { time: "time", event: "event", horizon: 10, old: "risk_old", new: "risk_new" };
const traits = ["male", "age", "smoker", "sbp", "tc"];

async function tailorSeconds(file, options) {
  const { ask } = await loadedEngine(file);
  return seconds(() => ask("run", { analysis: "tailor", options }));
}

export default [
  {
    name: "tailor",
    about: "The whole analysis with 1,000 resamples, against R's 1,000 of the NRI alone; 20,115 rows",
    peer: () => 1000 * peerSeconds("nri", workload("screening", 20115), 100),
    ours: () => tailorSeconds(workload("screening", 20115), { ...screening, cutoffs: 0.05, traits }),
    target: 5,
  },
];
