// Analyses that run by themselves, without a press on a button.
import { useEffect, useRef, useState } from "preact/hooks";
import { ask, type Refusal } from "../../wasm/protocol.ts";
import type { OptionValues, Report } from "../../wasm/report.ts";
import { mainCohort } from "../data/cohort.ts";
import { asRefusal } from "../ui/problem.tsx";
import { useStore } from "../ui/store.ts";
import type { Task } from "./task.ts";

/** Makes the result follow every keystroke. A run under way finishes first, which spares its worker. */
export function useLiveRun(task: Task) {
  const { options, running } = task.state;
  const lastRun = useRef<OptionValues>(undefined);
  useEffect(() => {
    if (running || lastRun.current === options) return;
    lastRun.current = options;
    task.isLive = true;
    task.run();
  }, [task, options, running]);
}

/** Long enough to pass over a number that is still being typed. */
const typingMilliseconds = 200;

/**
 * A quick analysis on the cohort's own worker; nothing is run without options.
 * Until `isCurrent`, the report or refusal is still that of the request before.
 */
export function useQuickReport<Details>(
  analysis: string,
  options: OptionValues | undefined,
  data = mainCohort,
) {
  const { cohort } = useStore(data);
  const request = JSON.stringify(options);
  const [last, setLast] = useState<{ request?: string; report?: Report<Details>; refusal?: Refusal }>({});
  useEffect(() => {
    if (!cohort || !options) return setLast({});
    let isWanted = true;
    const start = async () => {
      const outcome = await ask(cohort.host, "run", { analysis, options }).then(
        ({ result }) => ({ report: result as Report<Details> }),
        (error) => ({ refusal: asRefusal(error) }),
      );
      if (isWanted) setLast({ request, ...outcome });
    };
    const timer = setTimeout(start, last.request ? typingMilliseconds : 0);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [cohort, analysis, request]);
  return { report: last.report, refusal: last.refusal, isCurrent: last.request === request };
}
