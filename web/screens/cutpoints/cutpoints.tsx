import { Field, holdsNumbers, ResamplingFields } from "../../forms/field.tsx";
import { Form, Step } from "../../forms/form.tsx";
import { GroupFields } from "../../forms/groups.tsx";
import { isOutcomeColumn, OutcomeFields } from "../../forms/outcome.tsx";
import { CohortWorkspace } from "../../shell/cohort_workspace.tsx";
import type { Screen } from "../../shell/screens.ts";
import { Result } from "../../tasks/result.tsx";
import { useTask } from "../../tasks/task.ts";
import { Disclosure } from "../../ui/controls.tsx";

function FindCutpoints() {
  const task = useTask("cutpoints");
  return (
    <CohortWorkspace>
      <Form task={task} action="Find cut-points">
        <Step title="Outcome">
          <OutcomeFields horizonHelp="Optional: a time by which to give each group's risk." />
        </Step>
        <Step title="What to cut">
          <Field name="score" offers={(column) => holdsNumbers(column) && !isOutcomeColumn(task, column)} />
          <GroupFields />
          <Disclosure summary="More options">
            <Field name="permutations" />
            <ResamplingFields />
          </Disclosure>
        </Step>
      </Form>
      <Result task={task} />
    </CohortWorkspace>
  );
}

export const cutpointsScreen: Screen = {
  id: "cutpoints",
  title: "Find cut-points",
  summary:
    "Split a marker or score into the groups that differ most, and test whether chance could do as well.",
  place: "tool",
  analysis: "cutpoints",
  source: "Eo 2013",
  View: FindCutpoints,
};
