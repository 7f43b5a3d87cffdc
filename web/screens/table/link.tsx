// A link that reproduces the typed table. It holds the options of `impact`, which has no patient rows.
import { useLayoutEffect, useState } from "preact/hooks";
import { listText } from "../../forms/values.ts";
import { route } from "../../shell/route.ts";
import type { Task } from "../../tasks/task.ts";
import { Button, Labelled, TextInput } from "../../ui/controls.tsx";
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
  const link = linkTo(task);
  const [shared, setShared] = useState<{ link: string; isCopied: boolean }>();
  async function copy() {
    setShared({ link, isCopied: false });
    // A page served without HTTPS has no clipboard, and the link is then copied by hand.
    await navigator.clipboard?.writeText(link).then(
      () => setShared({ link, isCopied: true }),
      () => {},
    );
  }
  return (
    <>
      <div class="row">
        <Button icon="link" onClick={copy}>
          Copy a link to this table
        </Button>
        <span role="status" class="help">
          {shared?.link === link && shared.isCopied && "Copied"}
        </span>
      </div>
      {shared && (
        <Labelled label="Link" help="It holds what is typed on this screen, and nothing else.">
          {(described) => <TextInput {...described} readOnly value={link} onChange={() => {}} />}
        </Labelled>
      )}
    </>
  );
}
