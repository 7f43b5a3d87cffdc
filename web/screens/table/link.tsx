// A link that reproduces the typed table. It holds the options of `impact`, which has no patient rows.
import { useLayoutEffect } from "preact/hooks";
import { listText } from "../../forms/values.ts";
import { route } from "../../shell/route.ts";
import type { Task } from "../../tasks/task.ts";
import { CopyButton } from "../../ui/copy_button.tsx";
import { useStore } from "../../ui/store.ts";

function linkTo(task: Task): string {
  const pairs = Object.entries(task.state.options).map(([name, value]) => [
    name,
    Array.isArray(value) ? listText(value.map(String)) : String(value),
  ]);
  const query = String(new URLSearchParams(pairs)).replaceAll("%2C", ",").replaceAll("%3B", ";");
  return new URL(`#table?${query}`, location.href).href;
}

/** A link is opened once, so that coming back to it does not undo what was typed since. */
let opened = "";

export function useLinkedTable(task: Task) {
  const { query } = useStore(route);
  useLayoutEffect(() => {
    const known = [...query].filter(([name]) => task.kind.options.some((option) => option.name === name));
    if (known.length === 0 || String(query) === opened) return;
    opened = String(query);
    task.restore(Object.fromEntries(known));
  }, [task, query]);
}

export function ShareLink({ task }: { task: Task }) {
  return (
    <div class="row">
      <CopyButton content={() => ({ text: linkTo(task) })}>Copy a link to this table</CopyButton>
      <p class="help">It holds what is typed on this screen, and nothing else.</p>
    </div>
  );
}
