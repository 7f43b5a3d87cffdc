// A form and the answers that follow each keystroke: in the page, and alone in an exported calculator.
import "./models.css";
import type { ComponentChildren } from "preact";
import type { Patient, PatientAnswer } from "../../wasm/models.ts";
import { Notice } from "../ui/controls.tsx";
import { Problem } from "../ui/problem.tsx";
import { type Store, useStore } from "../ui/store.ts";
import { useAnswer } from "./answers.ts";
import { modelHost } from "./library.ts";
import { AnswerCard, briefly } from "./patient_answer.tsx";
import { type PatientEntries, PatientFields } from "./patient_fields.tsx";

interface CalculatorProps {
  /** The sources of none, one or two models. */
  models: string[];
  patient: Store<PatientEntries>;
  cutoffs?: string;
  /** What stands above the form's fields, and below them. */
  before?: ComponentChildren;
  after?(answers: Patient): ComponentChildren;
  /** What follows a model's answer. */
  footer?(answer: PatientAnswer, source: string): ComponentChildren;
}

function Reclassified({ text, caution, step }: NonNullable<Patient["reclassification"]>) {
  return (
    <Notice caution={!!caution}>
      <p data-step={step}>{step === undefined ? text : <strong>{text}</strong>}</p>
      {caution && <p>{caution}</p>}
    </Notice>
  );
}

export function Calculator({ models, patient, cutoffs, before, after, footer }: CalculatorProps) {
  const request = { models, cutoffs, ...useStore(patient) };
  const { answer: all, refusal } = useAnswer(modelHost(), "patient", request);
  return (
    <div class="calculator">
      <form
        class="stack"
        aria-label="The patient"
        autocomplete="off"
        onSubmit={(event) => event.preventDefault()}
      >
        {before}
        <div class="at-a-glance" role="status">
          {all?.answers.map((answer, index) => (
            <p key={index}>
              {answer.card.title} <strong>{briefly(answer)}</strong>
            </p>
          ))}
        </div>
        {all && <PatientFields fields={all.fields} patient={patient} />}
        {all && after?.(all)}
      </form>
      <section class="stack" aria-label="Result">
        {refusal && <Problem refusal={refusal} />}
        {all?.reclassification && <Reclassified {...all.reclassification} />}
        <div class="patient-answers">
          {all?.answers.map((answer, index) => (
            <AnswerCard key={index} answer={answer}>
              {models[index] && footer?.(answer, models[index])}
            </AnswerCard>
          ))}
        </div>
      </section>
    </div>
  );
}
