import { route } from "../../shell/route.ts";
import { Button, Disclosure } from "../../ui/controls.tsx";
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

/** Keeps a lesson's task at hand on the screen that its example opened, however far that is scrolled. */
export function LessonReminder() {
  const { away } = useStore(workshop);
  const { screen } = useStore(route);
  if (!away || away.screen !== screen) return null;
  return (
    <aside class="reminder notice" aria-label="Workshop">
      <Disclosure summary="Your task">
        <strong>Workshop: {away.title}</strong>
        <Questions questions={away.questions} />
      </Disclosure>
      <div class="row">
        <a class="button small" href="#workshop">
          Back to the lesson
        </a>
        <Button
          kind="quiet"
          small
          icon="close"
          aria-label="Hide the task"
          onClick={() => workshop.update({ away: undefined })}
        />
      </div>
    </aside>
  );
}
