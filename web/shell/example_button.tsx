import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Refusal } from "../../wasm/protocol.ts";
import { mainCohort } from "../data/cohort.ts";
import { embeddedFile } from "../engine/embedded.ts";
import { taskFor, tasks } from "../tasks/task.ts";
import { Button, Notice } from "../ui/controls.tsx";
import { asRefusal, Problem } from "../ui/problem.tsx";
import type { Example } from "./examples.ts";
import { goTo } from "./route.ts";
import { screens } from "./screens.ts";

/** The example that a file came from. */
export const exampleOf = new WeakMap<File, Example>();

export async function exampleFile(example: Example): Promise<File> {
  const file = await embeddedFile(example.file);
  exampleOf.set(file, example);
  return file;
}

/** Loads its data, fills in its screen and runs it. */
async function openExample(example: Example) {
  if (!(await mainCohort.load(await exampleFile(example)))) return;
  const task = taskFor(screens.find(({ id }) => id === example.screen)?.analysis ?? "");
  task.restore(example.options);
  task.run();
  goTo(example.screen);
}

/** The name of the user's own file, if results from it would be lost by loading another. */
function ownWork(): string | undefined {
  const file = mainCohort.state.cohort?.file;
  const hasResult = [...tasks.values()].some((task) => task.state.report && task.kind.needs !== "no_data");
  return file && hasResult && !exampleOf.has(file) ? file.name : undefined;
}

export function ExampleButton({
  example,
  label,
  onOpen,
  children,
}: {
  example: Example;
  label?: string;
  onOpen?(): void;
  children: ComponentChildren;
}) {
  const [atStake, setAtStake] = useState<string>();
  const [refusal, setRefusal] = useState<Refusal>();
  const open = () => {
    setAtStake(undefined);
    onOpen?.();
    openExample(example).catch((error) => setRefusal(asRefusal(error)));
  };
  return (
    <>
      <Button aria-label={label} onClick={() => (ownWork() ? setAtStake(ownWork()) : open())}>
        {children}
      </Button>
      {atStake && (
        <Notice caution>
          <p role="alert">The example will replace {atStake} and its results.</p>
          <div class="row">
            <Button small onClick={open}>
              Replace them
            </Button>
            <Button small onClick={() => setAtStake(undefined)}>
              Keep my data
            </Button>
          </div>
        </Notice>
      )}
      {refusal && <Problem refusal={refusal} />}
    </>
  );
}
