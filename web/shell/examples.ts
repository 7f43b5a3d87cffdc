import type { OptionValues } from "../../wasm/report.ts";

export interface Example {
  /** The id of the screen that it opens on. A screen's first example is the one on the home screen. */
  screen: string;
  title: string;
  /** What it shows, in a sentence. */
  summary: string;
  /** A CSV file in examples/. */
  file: string;
  /** Whose data they are, or that they are simulated. */
  credit: string;
  options: OptionValues;
}

const survivalPackage = "from the R package survival (LGPL)";

export const examples: Example[] = [
  {
    screen: "marker",
    title: "Progesterone receptor in breast cancer",
    summary: "Two sets of predicted risks, made in Rotterdam and judged on 686 German women.",
    file: "gbsg_risks.csv",
    credit: `German Breast Cancer Study Group; Royston and Altman, BMC Med Res Methodol 2013; ${survivalPackage}. Cut-offs and treatment effects are for illustration.`,
    options: {
      time: "time",
      event: "event",
      "time-unit": "days",
      horizon: 1826.25,
      old: "risk_old",
      new: "risk_new",
      cutoffs: [0.4, 0.6],
      rrr: [0, 0.2, 0.35],
    },
  },
  {
    screen: "marker",
    title: "Free light chains and death",
    summary: "Does a blood test add to age and sex? Both models are fitted here, on 7,874 people.",
    file: "flchain.csv",
    credit: `Dispenzieri, Kyle and Therneau, Mayo Clinic; Dispenzieri et al., Mayo Clin Proc 2012; ${survivalPackage}. Cut-offs and treatment effects are for illustration.`,
    options: {
      time: "futime",
      event: "death",
      "time-unit": "days",
      horizon: 3652.5,
      base: ["age", "sex"],
      marker: ["flc"],
      shape: ["flc=log"],
      cutoffs: [0.1, 0.2],
      rrr: [0, 0.25, 0.5],
    },
  },
];
