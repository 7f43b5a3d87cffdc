import { AssumptionsStep, ComparisonSteps } from "../../forms/comparison.tsx";
import { ResamplingFields } from "../../forms/field.tsx";
import { Form, Step } from "../../forms/form.tsx";
import { CohortWorkspace } from "../../shell/cohort_workspace.tsx";
import type { Screen } from "../../shell/screens.ts";
import { Result } from "../../tasks/result.tsx";
import { useTask } from "../../tasks/task.ts";
import { Disclosure } from "../../ui/controls.tsx";
import { RuleFields } from "./rule_fields.tsx";
import { SubgroupChoices, useDropsLapse } from "./subgroup_choices.tsx";

const inSections = { rule: <SubgroupChoices /> };

function FindWhoBenefits() {
  const task = useTask("tailor");
  useDropsLapse(task);
  return (
    <CohortWorkspace>
      <Form task={task} action="Find who benefits">
        <ComparisonSteps />
        <Step title="The rule for whom to test">
          <RuleFields />
        </Step>
        <AssumptionsStep>
          <Disclosure summary="More options">
            <ResamplingFields />
          </Disclosure>
        </AssumptionsStep>
      </Form>
      <Result task={task} inSections={inSections} />
    </CohortWorkspace>
  );
}

export const benefitScreen: Screen = {
  id: "benefit",
  title: "Find who benefits",
  summary: "See which people the new model moves the right way, and whether it is enough to test only them.",
  place: "task",
  analysis: "tailor",
  source: "van Giessen 2015",
  View: FindWhoBenefits,
};
