// For a file with dates in place of a follow-up time: derives it without leaving the question.

import { useChange } from "../data/change.tsx";
import { couldBeDate, useFollowUp } from "../data/row_forms.tsx";
import { unset } from "../tasks/task.ts";
import { Button, Disclosure } from "../ui/controls.tsx";
import { useForm } from "./form.tsx";
import { setTimeUnit } from "./horizon.tsx";
import { codingOptions } from "./status_roles.tsx";

export function FollowUpFromDates() {
  const { task } = useForm();
  const columns = task.data.state.cohort?.columns ?? [];
  const { fields, step } = useFollowUp(columns);
  const { change, problem } = useChange(task.data);
  if ("time" in task.state.options || columns.filter(couldBeDate).length < 2) return null;

  async function derive() {
    if (!step || !(await change(step))) return;
    const event = step.event_name && { ...unset(codingOptions), event: step.event_name };
    task.set({ time: step.name, ...event });
    setTimeUnit(task, step.unit);
  }
  return (
    <Disclosure summary="I have dates, not a follow-up time">
      {fields}
      <Button disabled={!step} onClick={derive}>
        Use these dates
      </Button>
      {problem}
    </Disclosure>
  );
}
