import { join } from "node:path";
import { root } from "../../../scripts/run.js";
import { coreSeconds, loadedEngine, peerSeconds, replicateSeconds, workload } from "../tools.js";

const registry = () => workload("registry", 1418);
const gaps = () => workload("gaps", 1418);
const scores = join(root, "tests/reference/kaps/sim1418.csv");
const predictors = Array.from({ length: 29 }, (_, index) => `x${index + 1}`);
const defaults = { time: "time", event: "event", predictors };
const asThePeers = { ...defaults, shapes: "linear", groups: 0 };

let pipeline;
const pipelineInR = () => {
  pipeline ??= peerSeconds("pipeline", gaps(), 2);
  return pipeline;
};

export default [
  {
    name: "select",
    about: "Backward AIC from 29 predictors, 1,418 rows",
    target: 50,
    peer: () => peerSeconds("select", registry()),
    ours: () => coreSeconds("select", registry()),
  },
  {
    name: "impute",
    about: "20 sets of 10 cycles, gaps in 12 of 29 predictors",
    target: 30,
    peer: () => peerSeconds("impute", gaps(), 20) * 20,
    ours: () => coreSeconds("impute", gaps()),
  },
  {
    name: "validate",
    about: "One resample with selection: exact here, approximate in rms",
    target: 2,
    peer: () => peerSeconds("validate", registry(), 100),
    ours: () => replicateSeconds(registry(), "develop", asThePeers, 20),
  },
  {
    name: "pipeline",
    about: "One resample: impute, select and score",
    target: 50,
    peer: pipelineInR,
    ours: () => replicateSeconds(gaps(), "develop", asThePeers, 10),
  },
  {
    name: "develop",
    about: "All of develop's defaults (shapes, cuts, 200 resamples), against 25 resamples of the pipeline",
    target: 1,
    peer: () => 25 * pipelineInR(),
    ours: async () => {
      const { ask } = await loadedEngine(gaps());
      const started = performance.now();
      await ask("run", { analysis: "develop", options: defaults });
      return (performance.now() - started) / 1000;
    },
  },
  {
    name: "cut",
    about: "The best three cuts of 1,418 scores, against the best one in R",
    target: 10,
    peer: () => peerSeconds("cut", scores),
    ours: () => coreSeconds("cut", scores),
  },
];
