// What each value of the event column means.
import { Refusal } from "../../wasm/protocol.ts";
import type { ColumnDescription } from "../../wasm/reading/types.ts";
import { numberText } from "../report/plot/axes.ts";
import { Disclosure, Group, Select } from "../ui/controls.tsx";
import { ProblemPlace, useCheck, useForm } from "./form.tsx";
import { asList } from "./values.ts";

const roles = [
  { value: "event", label: "The event" },
  { value: "none", label: "No event" },
  { value: "competing", label: "A competing event" },
];

/**
 * With two values, the core knows or asks which is the event, and this is folded away. With more, each needs
 * a role: the core would take those that are not named as censored.
 */
export function StatusRoles({ column, problem }: { column?: ColumnDescription; problem?: Refusal }) {
  const { task } = useForm();
  const { options, kept } = task.state;
  const values = column?.values ?? [];
  const events = asList(options["event-value"]);
  const competing = asList(options["competing-values"]);
  const isMany = values.length > 2;
  const memory = `undecided in ${column?.reference}`;
  const undecided = (kept[memory] as string[]) ?? (events.length > 0 ? [] : values.map(({ value }) => value));

  const roleOf = (value: string) =>
    events.includes(value)
      ? "event"
      : competing.includes(value)
        ? "competing"
        : undecided.includes(value)
          ? ""
          : "none";
  function assign(value: string, role: string) {
    const moved = (list: string[], own: string) => [
      ...list.filter((other) => other !== value),
      ...(role === own ? [value] : []),
    ];
    task.keep({ [memory]: moved(undecided, "") });
    const other = values.length === 2 && role === "none" && values.find((each) => each.value !== value);
    task.set({
      "event-value": other ? [other.value] : moved(events, "event"),
      "competing-values": moved(competing, "competing"),
    });
  }

  const open = isMany ? values.filter(({ value }) => !roleOf(value)) : [];
  const question = (message: string) => new Refusal({ code: "status_roles", message, option: "event-value" });
  const unsettled =
    open.length > 0
      ? question(`"${column?.name}" has ${values.length} values. Say what each of them means.`)
      : isMany && events.length === 0
        ? question("Choose the value that means the event.")
        : undefined;
  useCheck(() => unsettled);

  const canCompete = "time" in options;
  const help =
    "A competing event, such as death from another cause, means that the event can no longer happen.";
  const list = (
    <Group label={`Values of ${column?.name}`} help={canCompete ? help : ""}>
      {values.map(({ value, count }) => (
        <div key={value} class="setting">
          <span>
            {value} <span class="help">({numberText(count)} rows)</span>
          </span>
          <Select
            aria-label={`Meaning of ${value}`}
            blank="Choose…"
            choices={canCompete ? roles : roles.slice(0, 2)}
            value={roleOf(value)}
            onChange={(role) => assign(value, role)}
          />
        </div>
      ))}
    </Group>
  );
  return (
    <>
      <ProblemPlace names={["event-value", "competing-values"]} otherwise={unsettled ?? problem} />
      {isMany && list}
      {values.length === 2 && <Disclosure summary="Change which value is the event">{list}</Disclosure>}
    </>
  );
}
