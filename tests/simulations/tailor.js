// Does the rule find a planted benefit, and is its corrected gain what a fresh cohort would give?
// Usage: node tests/simulations/tailor.js [COHORTS] [RESAMPLES] [SCENARIO], after `npm run build`.
import { fileURLToPath } from "node:url";
import { ask, loadFile, startEngine } from "../../dist/library.js";
import { logistic, mean, randomStream } from "./random.js";
import { summarise } from "./summary.js";

const traits = ["male", "smoker", "age", "sbp", "tc"];
const markers = ["m1", "m2", "m3", "m4", "m5"];
const cutoff = 0.05;
const isPlanted = ({ male, smoker }) => male === 1 && smoker === 1;

/** The marker's log odds ratio per SD: in truth, and as the new model has it. */
export const scenarios = {
  "no benefit": { real: () => 0, believed: () => 0.4 },
  "benefit in men who smoke": {
    real: (person) => (isPlanted(person) ? 1.2 : 0),
    believed: (person) => (isPlanted(person) ? 1.2 : 0),
  },
  "the same, and noise in the rest": {
    real: (person) => (isPlanted(person) ? 1.2 : 0),
    believed: (person) => (isPlanted(person) ? 1.2 : 0.4),
  },
  "five noise markers, fitted": { real: () => 0, believed: () => 0, isFitted: true },
};

function drawPerson({ scenario, intercept }, random) {
  const person = {
    male: Number(random.uniform() < 0.46),
    smoker: Number(random.uniform() < 0.35),
    age: Math.round(30 + 36 * random.uniform()),
    sbp: Math.round(125 + 17 * random.normal()),
    tc: Math.round(54 + 10 * random.normal()) / 10,
  };
  const { male, smoker, age, sbp, tc } = person;
  const usual =
    intercept + 0.1 * (age - 48) + 0.7 * male + 0.6 * smoker + 0.018 * (sbp - 125) + 0.15 * (tc - 5.4);
  const marker = random.normal();
  const withMarker = (effect) => logistic(usual + effect * marker - effect ** 2 / 2);
  const { real, believed, isFitted } = scenarios[scenario];
  if (isFitted) for (const name of markers) person[name] = random.normal();
  return {
    ...person,
    before: logistic(usual),
    after: withMarker(believed(person)),
    risk: withMarker(real(person)),
  };
}

/** The saved rule, applied without the product. */
export function isTested({ included, excluded, width }, person) {
  const matches = (subgroup) =>
    subgroup.traits.every(({ input, levels, mean, sd }) =>
      levels ? levels.includes(String(person[input])) : Math.abs(person[input] - mean) <= width * sd,
    );
  return included.some(matches) && !excluded.some(matches);
}

/** A saved logistic model with linear terms, likewise. */
function savedRisk({ regression: { terms, baselines } }, person) {
  const effect = ({ input, coefficients }) => coefficients[0] * person[input];
  return logistic(terms.reduce((sum, term) => sum + effect(term), baselines[0].intercept));
}

/** Everyone counts as a case in proportion to their true risk, so a fresh cohort needs no outcomes. */
function freshCohort(setting, random) {
  const people = Array.from({ length: setting.freshSize }, () => drawPerson(setting, random));
  const share = mean(people.map(({ risk }) => risk));
  for (const person of people)
    person.gainIfMovedUp = (person.risk / share - (1 - person.risk) / (1 - share)) / people.length;
  return people;
}

/** What a saved rule, with any models of its own, would do in these people. */
function truth(rule, people) {
  let [all, tailored] = [0, 0];
  for (const person of people) {
    const isHigh = (model, given) => Number((model ? savedRisk(model, person) : given) >= cutoff);
    const move = isHigh(rule.new_model, person.after) - isHigh(rule.old_model, person.before);
    all += move * person.gainIfMovedUp;
    if (move !== 0 && isTested(rule, person)) tailored += move * person.gainIfMovedUp;
  }
  return { nri_all: all, nri_tailored: tailored, gain: tailored - all };
}

/** Means over cohorts, the standard error of the bias, and the intervals' coverage. */
export async function simulate(setting) {
  const { host } = await startEngine();
  const random = randomStream(1);
  const { isFitted } = scenarios[setting.scenario];
  const mayMove = ({ before, after }) => isFitted || before >= cutoff !== after >= cutoff;
  const fresh = freshCohort(setting, random).filter(mayMove);
  const models = isFitted ? { base: traits, marker: markers } : { old: "before", new: "after" };
  const runs = [];
  for (let seed = 1; seed <= setting.cohorts; ++seed) {
    const people = Array.from({ length: setting.size }, () => drawPerson(setting, random));
    const columns = [...(isFitted ? markers : ["before", "after"]), ...traits];
    const rows = people.map((person) => [
      Number(random.uniform() < person.risk),
      ...columns.map((name) => person[name]),
    ]);
    await loadFile(host, Buffer.from([["y", ...columns], ...rows].join("\n")));
    const options = { outcome: "y", ...models, cutoffs: cutoff, traits, seed, bootstrap: setting.resamples };
    const { result, bulk } = await ask(host, "run", { analysis: "tailor", options, download: "model" });
    const { rule } = JSON.parse(Buffer.from(bulk));
    const planted = mean(
      people.filter((person) => isTested(rule, person)).map((person) => Number(isPlanted(person))),
    );
    runs.push({ estimates: result.estimates, planted, real: truth(rule, fresh) });
  }

  return {
    gain: summarise(runs, "gain"),
    nri_tailored: summarise(runs, "nri_tailored"),
    nri_all: summarise(runs, "nri_all"),
    shareTested: mean(runs.map(({ estimates }) => estimates.share_tested.value)),
    plantedAmongTested: mean(runs.map(({ planted }) => planted).filter(Number.isFinite)),
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [cohorts = 200, resamples = 200, only] = process.argv.slice(2).map(Number);
  for (const [place, scenario] of Object.keys(scenarios).entries()) {
    if (only && only !== place + 1) continue;
    const setting = { scenario, size: 8000, intercept: -5.5, freshSize: 500000, cohorts, resamples };
    const { gain, nri_tailored, nri_all, ...rest } = await simulate(setting);
    console.log(scenario, rest);
    console.table({ gain, nri_tailored, nri_all });
  }
}
