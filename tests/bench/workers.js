// How well long analyses spread over workers, through the command from start to end.
import { availableParallelism } from "node:os";
import { commandRun, workload } from "./tools.js";

const outcome = { time: "time", event: "event" };
const screening = { ...outcome, horizon: 10, cutoffs: 0.05 };
const jobs = [
  [
    "develop",
    workload("gaps", 1418),
    { ...outcome, predictors: Array.from({ length: 29 }, (_, index) => `x${index + 1}`) },
  ],
  ["compare", workload("screening", 20115), { ...screening, base: "age,male,smoker,sbp,tc", marker: "hdl" }],
  [
    "tailor",
    workload("screening", 20115),
    { ...screening, base: "age,male,smoker,sbp,tc", marker: "hdl", traits: "age,male,smoker" },
  ],
  ["cutpoints", workload("registry", 200000), { ...outcome, score: "x1" }],
];

const cores = availableParallelism();
console.log(`| With its defaults | One worker, s | ${cores} workers, s | Efficiency |\n|---|--:|--:|--:|`);
for (const [analysis, file, options] of jobs) {
  const [one, all] = [1, cores].map((workers) => commandRun(analysis, file, { ...options, workers }).seconds);
  console.log(
    `| ${analysis} | ${one.toFixed(1)} | ${all.toFixed(1)} | ${Math.round((100 * one) / all / cores)}% |`,
  );
}
