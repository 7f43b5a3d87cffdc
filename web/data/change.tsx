import { useState } from "preact/hooks";
import type { Answer, Refusal } from "../../wasm/protocol.ts";
import type { Step } from "../../wasm/reading/types.ts";
import { asRefusal, Problem } from "../ui/problem.tsx";
import { type CohortStore, mainCohort } from "./cohort.ts";

/**
 * For a control that changes the data. `change` and `answer` resolve to whether they were accepted;
 * if not, `problem` says why. Where that is a question, the change follows its answer.
 */
export function useChange(store: CohortStore = mainCohort) {
  const [refused, setRefused] = useState<{ refusal: Refusal; steps: Step[] }>();
  const attempt = (work: Promise<unknown>, steps: Step[]) =>
    work.then(
      () => {
        setRefused(undefined);
        return true;
      },
      (error) => {
        setRefused({ refusal: asRefusal(error), steps });
        return false;
      },
    );
  const change = (...steps: Step[]) => attempt(store.addSteps(...steps), steps);
  const answer = async (given: Answer) => {
    const waiting = refused?.steps ?? [];
    return (await attempt(store.answer(given), waiting)) && (waiting.length === 0 || change(...waiting));
  };
  return { change, answer, problem: refused && <Problem refusal={refused.refusal} onAnswer={answer} /> };
}
