/** A quick comparison of the two models in examples/gbsg_risks.csv. */
export const gbsgQuestion = {
  time: "time",
  event: "event",
  horizon: 1826.25,
  old: "risk_old",
  new: "risk_new",
  cutoffs: 0.5,
  bootstrap: 20,
};
