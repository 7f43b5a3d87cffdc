import { loadedEngine, seconds, workload } from "../tools.js";

const screening = () => workload("screening", 1_000_000);
const options = { model: "score2", set: "region=low", "out-of-range": "extrapolate" };

export default [
  {
    name: "predict",
    about: "SCORE2 for 1,000,000 rows, written as CSV; beside our own reading of them, not R",
    target: 0.5,
    peer: () => seconds(() => loadedEngine(screening())),
    async ours() {
      const { ask } = await loadedEngine(screening());
      return seconds(() => ask("run", { analysis: "predict", options, download: "rows" }));
    },
  },
];
