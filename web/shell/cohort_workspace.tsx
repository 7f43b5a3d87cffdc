// The frame of every task that needs patient rows: data, then question, then answer.
import type { ComponentChildren } from "preact";
import { mainCohort } from "../data/cohort.ts";
import { DataSource } from "../data/data_source.tsx";
import { tasks } from "../tasks/task.ts";
import { useStore } from "../ui/store.ts";
import { ExampleButton, exampleOf } from "./example_button.tsx";
import { type Example, examples } from "./examples.ts";
import { route } from "./route.ts";

const screenExamples = () => examples.filter(({ screen }) => screen === route.state.screen);

function Credit({ example }: { example: Example }) {
  return (
    <div class="credit row help">
      <p>
        <strong>Example data.</strong> {example.credit}
      </p>
      {screenExamples()
        .filter((other) => other !== example)
        .map((other) => (
          <ExampleButton key={other.title} example={other}>
            Try: {other.title}
          </ExampleButton>
        ))}
    </div>
  );
}

function Examples() {
  const offered = screenExamples();
  if (offered.length === 0) return null;
  return (
    <section class="stack">
      <h2 class="eyebrow">Or start from an example</h2>
      {offered.map((example) => (
        <div key={example.title} class="card stack example">
          <h3>{example.title}</h3>
          <p class="muted">{example.summary}</p>
          <ExampleButton example={example} label={`Try this example: ${example.title}`}>
            Try this example
          </ExampleButton>
        </div>
      ))}
    </section>
  );
}

/** Asks for a file, offering the screen's examples; then shows its children: a `Form` and a `Result`. */
export function CohortWorkspace({ children }: { children: ComponentChildren }) {
  const { cohort } = useStore(mainCohort);
  if (!cohort) {
    return (
      <div class="start">
        <DataSource />
        <Examples />
      </div>
    );
  }
  const example = exampleOf.get(cohort.file);
  const hasResult = [...tasks.values()].some(({ state }) => state.basis?.cohort === cohort);
  return (
    <>
      <DataSource folded={!!example || hasResult} />
      {example && <Credit example={example} />}
      <div class="workspace">{children}</div>
    </>
  );
}
