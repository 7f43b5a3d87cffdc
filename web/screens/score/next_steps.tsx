// What to do with a finished score: use it at the bedside, or test it on a second cohort.
import { useEffect } from "preact/hooks";
import { CohortStore } from "../../data/cohort.ts";
import { DataSource } from "../../data/data_source.tsx";
import { embeddedFile } from "../../engine/embedded.ts";
import { Form, Step } from "../../forms/form.tsx";
import { OutcomeFields } from "../../forms/outcome.tsx";
import { InputMapping, useModelMatch } from "../../models/mapping.tsx";
import { exampleOf } from "../../shell/example_button.tsx";
import type { Example } from "../../shell/examples.ts";
import { Result } from "../../tasks/result.tsx";
import { Task } from "../../tasks/task.ts";
import { Button } from "../../ui/controls.tsx";
import { asRefusal } from "../../ui/problem.tsx";
import { bringIntoView } from "../../ui/scroll.ts";
import { useStore } from "../../ui/store.ts";
import { scorePatientWith } from "../patient/patient.tsx";
import { lastScore } from "./details.ts";

const secondCohort = new CohortStore();
const external = new Task("validate", secondCohort);

// What was said about one file's columns does not hold for the next.
let lastFile: File | undefined;
secondCohort.subscribe(() => {
  const file = secondCohort.state.cohort?.file;
  if (file !== lastFile) external.restore({ model: external.state.options.model });
  lastFile = file;
});

function isFinished(score: Task): boolean {
  const { report, running } = score.state;
  return !!lastScore(score).details?.usable && !report?.provisional && !running && !score.isStale;
}

/** Gives `use` the text of the score's model file. */
async function withModel(score: Task, use: (model: string) => unknown) {
  try {
    await use(new TextDecoder().decode(await score.download("model")));
  } catch (error) {
    if (isFinished(score)) score.update({ refusal: asRefusal(error) });
  }
}

export function NextSteps({ score }: { score: Task }) {
  if (!isFinished(score)) return null;
  return (
    <div class="row">
      <Button kind="primary" onClick={() => withModel(score, scorePatientWith)}>
        Open the calculator
      </Button>
      <Button onClick={() => bringIntoView(document.querySelector(".external"))}>
        Test it on a second cohort
      </Button>
    </div>
  );
}

function Inputs() {
  return <InputMapping option="model" match={useModelMatch("model")} />;
}

async function testOnExample(score: Task, { file, options }: NonNullable<Example["second"]>) {
  if (!(await secondCohort.load(new File([await embeddedFile(file).blob()], file)))) return;
  await withModel(score, (model) => {
    external.restore({ ...options, model });
    return external.run();
  });
}

export function ExternalValidation({ score }: { score: Task }) {
  const { cohort } = useStore(secondCohort);
  useStore(external);
  const isReady = isFinished(score);
  useEffect(() => {
    if (isReady && cohort) withModel(score, (model) => external.set({ model }));
  }, [score, score.state.report, isReady, !cohort]);
  if (!isReady) return null;

  const file = score.data.state.cohort?.file;
  const example = file && exampleOf.get(file)?.second;
  return (
    <section class="external stack" aria-labelledby="external">
      <h2 id="external">Test it on a second cohort</h2>
      <p class="muted">
        Resampling shows how the score would do in patients like these. Only another cohort shows whether it
        travels. Your first file stays loaded.
      </p>
      {example && cohort?.file.name !== example.file && (
        <div class="row">
          <Button onClick={() => testOnExample(score, example)}>Test it on {example.title}</Button>
        </div>
      )}
      <DataSource store={secondCohort} />
      {cohort && external.state.options.model && (
        <div class="workspace">
          <Form task={external} action="Test the score">
            <Step title="Outcome in the second cohort">
              <OutcomeFields horizonHelp="The score's own horizon." />
            </Step>
            <Step title="Its predictors">
              <Inputs />
            </Step>
          </Form>
          <Result task={external} />
        </div>
      )}
    </section>
  );
}
