import { Field } from "../../forms/field.tsx";
import { useForm } from "../../forms/form.tsx";
import { couldPredict } from "../../forms/outcome.tsx";
import { asList, asText } from "../../forms/values.ts";
import { Disclosure } from "../../ui/controls.tsx";

export const ruleOptions = [
  "traits",
  "known-before",
  "width",
  "drop",
  "exclude-incorrect",
  "censored",
  "cluster-from",
  "split-by",
  "noise",
];

export function RuleFields() {
  const { task } = useForm();
  const { options } = task.state;
  const traits = asList(options.traits);
  const splitBy = asText(options["split-by"]);
  return (
    <>
      <Field
        name="traits"
        offers={(column) => couldPredict(task, column)}
        alsoSets={(chosen) => ({ "split-by": asList(chosen).find((trait) => trait === splitBy) })}
      />
      <Field name="width" />
      <Field name="exclude-incorrect" />
      <Disclosure summary="How subgroups are found">
        {"time" in options && <Field name="censored" />}
        <Field name="cluster-from" />
        <Field name="split-by" offers={({ reference }) => traits.includes(reference)} />
        <Field name="noise" />
      </Disclosure>
    </>
  );
}
