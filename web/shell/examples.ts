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

const screening = {
  file: "screening.csv",
  credit:
    "Simulated: none of these 20,115 people exists. The cohort is shaped like that of van Giessen et al., PLoS One 2015.",
};
const screeningOutcome = { time: "followup_years", event: "cvd_death", "time-unit": "years", horizon: 10 };

/** As in the paper: ECG hypertrophy is taken as absent, and SCORE is used below its 40 years. */
const framinghamAgainstScore = {
  ...screeningOutcome,
  "old-model": "framingham-1991",
  "new-model": "score-2003",
  set: ["old.outcome=cvd_death", "old.ecg_lvh=0", "new.region=low"],
  "out-of-range": "extrapolate",
  recalibrate: true,
  "recalibrate-which": "old",
  cutoffs: [0.05],
};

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
  {
    screen: "marker",
    title: "Framingham against SCORE (simulated)",
    summary:
      "Recalibrated Framingham against SCORE-low at 5%, in a simulated screening cohort. It extrapolates SCORE to people under 40, as the paper did.",
    ...screening,
    options: framinghamAgainstScore,
  },
  {
    screen: "predict",
    title: "SCORE2 for a screening list (simulated)",
    summary: "A risk and a category for 20,115 simulated adults, apart from those too young for the model.",
    ...screening,
    options: { model: "score2", set: ["region=low"], "out-of-range": "exclude" },
  },
  {
    screen: "validate",
    title: "Framingham in a low-risk country (simulated)",
    summary: "An old equation still ranks people well, but its risks are too high until it is recalibrated.",
    ...screening,
    options: {
      ...screeningOutcome,
      model: "framingham-1991",
      set: ["outcome=cvd_death", "ecg_lvh=0"],
      cutoffs: [0.05],
    },
  },
];
