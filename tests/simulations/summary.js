import { mean } from "./random.js";

/** One estimate against its truth: the means over runs, the standard error of the bias, and the coverage. */
export function summarise(runs, name) {
  const each = runs.map(({ estimates, real }) => ({ ...estimates[name], real: real[name] }));
  const bias = mean(each.map(({ value, real }) => value - real));
  return {
    apparent: mean(each.map(({ apparent }) => apparent)),
    corrected: mean(each.map(({ value }) => value)),
    truth: mean(each.map(({ real }) => real)),
    error: Math.sqrt(mean(each.map(({ value, real }) => (value - real - bias) ** 2)) / (each.length - 1)),
    coverage: mean(each.map(({ lower, upper, real }) => Number(lower <= real && real <= upper))),
  };
}
