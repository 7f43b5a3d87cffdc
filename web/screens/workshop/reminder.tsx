import { route } from "../../shell/route.ts";
import { Button, Notice } from "../../ui/controls.tsx";
import { useStore } from "../../ui/store.ts";
import { workshop } from "./progress.ts";

export function Questions({ questions }: { questions: string[] }) {
  return (
    <ol>
      {questions.map((question) => (
        <li key={question}>{question}</li>
      ))}
    </ol>
  );
}

/** Keeps a lesson's task in view on the screen that its example opened. */
export function LessonReminder() {
  const { away } = useStore(workshop);
  const { screen } = useStore(route);
  if (!away || away.screen !== screen) return null;
  return (
    <Notice>
      <strong>Workshop: {away.title}</strong>
      <Questions questions={away.questions} />
      <div class="row">
        <a class="button small" href="#workshop">
          Back to the lesson
        </a>
        <Button kind="quiet" small onClick={() => workshop.update({ away: undefined })}>
          Hide this
        </Button>
      </div>
    </Notice>
  );
}
