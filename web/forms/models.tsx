// The old and the new model of a comparison, in each of their forms (core/analyses/parts/comparison.hpp).
import { useLayoutEffect } from "preact/hooks";
import type { ColumnDescription } from "../../wasm/reading/types.ts";
import { mainCohort } from "../data/cohort.ts";
import { ModelWithInputs, mappingOptions } from "../models/mapping.tsx";
import { unset } from "../tasks/task.ts";
import { Disclosure } from "../ui/controls.tsx";
import { type Alternative, Alternatives } from "./alternatives.tsx";
import { Field, holdsNumbers } from "./field.tsx";
import { Answered, ProblemPlace, useForm } from "./form.tsx";
import { couldPredict, isOutcomeColumn } from "./outcome.tsx";
import { TermFields, Terms } from "./terms.tsx";
import { asList, asText } from "./values.ts";

export const recalibrationOptions = ["recalibrate", "recalibrate-how", "recalibrate-which"];

function RecalibrationFields() {
  const isOn = asText(useForm().task.state.options.recalibrate) === "true";
  return (
    <>
      <Field name="recalibrate" alsoSets={unset(recalibrationOptions)} />
      {isOn && <Field name="recalibrate-which" />}
      {isOn && <Field name="recalibrate-how" />}
    </>
  );
}

function RiskColumn({ name }: { name: string }) {
  const { task } = useForm();
  const offers = (column: ColumnDescription) => holdsNumbers(column) && !isOutcomeColumn(task, column);
  const help = `Each person's predicted risk${"time" in task.state.options ? " by the horizon" : ""}.`;
  return <Field name={name} help={help} offers={offers} alsoSets={unset(["risk-scale"])} />;
}

const oldRisks: Alternative[] = [
  { label: "Against a column", options: ["old", "risk-scale"], Fields: () => <RiskColumn name="old" /> },
  {
    label: "Against a model",
    options: ["old-model", "risk-scale", ...mappingOptions],
    Fields: () => <ModelWithInputs option="old-model" label="Old model" />,
  },
];

function GivenRisks() {
  const { task } = useForm();
  const scales = task.kind.options.find(({ name }) => name === "risk-scale")?.choices ?? [];
  const chosen = asList(task.state.options["risk-scale"]).map(
    (scale) => scales.find(({ value }) => value === scale)?.label,
  );
  return (
    <>
      <RiskColumn name="new" />
      <Alternatives label="Compared with" among={oldRisks} />
      <ProblemPlace names={["risk-scale"]} />
      {chosen.length > 0 && <Answered option="risk-scale" label={chosen.join("; ")} />}
      <RecalibrationFields />
    </>
  );
}

function FittedModels() {
  const { task } = useForm();
  const { options } = task.state;
  const { columns = [] } = mainCohort.state.cohort ?? {};
  const [base, marker] = [asList(options.base), asList(options.marker)];
  const offers = (column: ColumnDescription) => couldPredict(task, column);
  const predictors = [...base, ...marker];
  const hasGaps = columns.some(({ reference, missing }) => missing > 0 && predictors.includes(reference));
  const without = (list: string[], chosen: string[]) => list.filter((item) => !chosen.includes(item));
  return (
    <>
      <Field
        name="base"
        help="The old model is fitted to these."
        offers={offers}
        alsoSets={(chosen) => ({ marker: without(marker, asList(chosen)) })}
      />
      <Field
        name="marker"
        help="The new model has these as well."
        offers={offers}
        alsoSets={(chosen) => ({ base: without(base, asList(chosen)) })}
      />
      <Terms label="How the marker enters" references={marker} />
      {(hasGaps || "missing" in options) && <Field name="missing" alsoSets={unset(["imputations"])} />}
      {options.missing === "impute" && <Field name="imputations" />}
      <Disclosure summary="Shapes and reference levels">
        <TermFields predictors={predictors} />
      </Disclosure>
    </>
  );
}

function ExistingModels() {
  const isSame = "same-outcome" in useForm().task.state.options;
  return (
    <>
      <ModelWithInputs option="old-model" label="Old model" />
      <hr />
      <ModelWithInputs option="new-model" label="New model" />
      <hr />
      {isSame && <Field name="same-outcome" />}
      <RecalibrationFields />
    </>
  );
}

const sources: Alternative[] = [
  {
    label: "Fit them here",
    options: ["base", "marker", "factors", "shape", "reference", "ties", "missing", "imputations"],
    Fields: FittedModels,
  },
  {
    label: "Risks in my file",
    options: ["new", "old", "old-model", "risk-scale", ...mappingOptions, ...recalibrationOptions],
    Fields: GivenRisks,
  },
  {
    label: "Existing models",
    options: ["old-model", "new-model", "same-outcome", ...mappingOptions, ...recalibrationOptions],
    Fields: ExistingModels,
  },
];

export function ModelFields() {
  const { task } = useForm();
  const { cohort } = mainCohort.state;
  useLayoutEffect(() => {
    const isBlank = !sources.some(({ options }) => options.some((name) => name in task.state.options));
    const { old, new: newer } = cohort?.roles ?? {};
    if (isBlank && old && newer && !task.state.kept.Models) task.set({ old, new: newer });
  }, [task, cohort]);
  return <Alternatives label="Models" among={sources} />;
}
