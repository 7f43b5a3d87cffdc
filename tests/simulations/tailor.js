// Does the rule find a planted benefit, and is its corrected gain what a fresh cohort would give?
// Usage: node tests/simulations/tailor.js [COHORTS] [RESAMPLES] [SCENARIO], after `npm run build`.
import { fileURLToPath } from "node:url";
import { ask, loadFile, startEngine } from "../../dist/library.js";
import { logistic, mean, randomStream } from "./random.js";
import { summarise } from "./summary.js";

const traits = ["male", "smoker", "age", "sbp", "tc"];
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
  const { real, believed } = scenarios[scenario];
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

/** Everyone counts as a case in proportion to their true risk, so a fresh cohort needs no outcomes. */
function freshCohort(setting, random) {
  const people = Array.from({ length: setting.freshSize }, () => drawPerson(setting, random));
  const share = mean(people.map(({ risk }) => risk));
  return people.flatMap((person) => {
    const move = Number(person.after >= cutoff) - Number(person.before >= cutoff);
    const nri = (move * (person.risk / share - (1 - person.risk) / (1 - share))) / people.length;
    return move === 0 ? [] : [{ ...person, nri }];
  });
}

/** Means over cohorts, the standard error of the bias, and the intervals' coverage. */
export async function simulate(setting) {
  const { host } = await startEngine();
  const random = randomStream(1);
  const movers = freshCohort(setting, random);
  const total = (people) => people.reduce((sum, { nri }) => sum + nri, 0);
  const runs = [];
  for (let seed = 1; seed <= setting.cohorts; ++seed) {
    const people = Array.from({ length: setting.size }, () => drawPerson(setting, random));
    const columns = ["before", "after", ...traits];
    const rows = people.map((person) => [
      Number(random.uniform() < person.risk),
      ...columns.map((name) => person[name]),
    ]);
    await loadFile(host, Buffer.from([["y", ...columns], ...rows].join("\n")));
    const options = { outcome: "y", old: "before", new: "after", cutoffs: cutoff, traits, seed };
    const run = (more) =>
      ask(host, "run", { analysis: "tailor", options: { ...options, bootstrap: 0 }, ...more });
    const { estimates } = (await run({ options: { ...options, bootstrap: setting.resamples } })).result;
    const { rule } = JSON.parse(Buffer.from((await run({ download: "model" })).bulk));
    const tailored = total(movers.filter((person) => isTested(rule, person)));
    const planted = mean(
      people.filter((person) => isTested(rule, person)).map((person) => Number(isPlanted(person))),
    );
    runs.push({ estimates, planted, real: { nri_tailored: tailored, gain: tailored - total(movers) } });
  }

  return {
    gain: summarise(runs, "gain"),
    nri_tailored: summarise(runs, "nri_tailored"),
    nriAll: total(movers),
    shareTested: mean(runs.map(({ estimates }) => estimates.share_tested.value)),
    plantedAmongTested: mean(runs.map(({ planted }) => planted)),
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [cohorts = 200, resamples = 200, only] = process.argv.slice(2).map(Number);
  for (const [place, scenario] of Object.keys(scenarios).entries()) {
    if (only && only !== place + 1) continue;
    const setting = { scenario, size: 8000, intercept: -5.5, freshSize: 1e6, cohorts, resamples };
    const { gain, nri_tailored, ...rest } = await simulate(setting);
    console.log(scenario, rest);
    console.table({ gain, nri_tailored });
  }
}
