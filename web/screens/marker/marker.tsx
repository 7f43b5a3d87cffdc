import { Form, Step } from "../../forms/form.tsx";
import { OutcomeFields } from "../../forms/outcome.tsx";
import { CohortWorkspace } from "../../shell/cohort_workspace.tsx";
import type { Screen } from "../../shell/screens.ts";
import { Result } from "../../tasks/result.tsx";
import { useTask } from "../../tasks/task.ts";

function Marker() {
  const task = useTask("outcome");
  return (
    <CohortWorkspace>
      <Form task={task} action="Judge the marker">
        <Step title="Outcome">
          <OutcomeFields />
        </Step>
      </Form>
      <Result task={task} />
    </CohortWorkspace>
  );
}

export const markerScreen: Screen = {
  id: "marker",
  title: "Judge a marker",
  summary:
    "See who changes class in your cohort, whether they move the right way, and what that would prevent.",
  place: "task",
  analysis: "compare",
  source: "Williams 2013; van Giessen 2015",
  View: Marker,
};
