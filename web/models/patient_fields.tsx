// One patient's inputs, as the core lists them for one or two models.
import { useId } from "preact/hooks";
import type { PatientField } from "../../wasm/models.ts";
import { Segments, Select, TextInput } from "../ui/controls.tsx";
import { Store, useStore } from "../ui/store.ts";

/** What was typed or chosen, and the chosen units, by each field's key. */
export interface PatientEntries {
  entries: Record<string, string>;
  units: Record<string, string>;
}

export const blankPatient = () => new Store<PatientEntries>({ entries: {}, units: {} });

/** Choices stand side by side while their labels together are no longer than this. */
const roomForLabels = 32;

function Entry({ field, patient }: { field: PatientField; patient: Store<PatientEntries> }) {
  const { key, title, help, choices, units, range, problem } = field;
  const { entries, units: chosenUnits } = useStore(patient);
  const id = useId();
  const unit = chosenUnits[key] ?? field.unit;
  const value = entries[key] ?? field.entry;
  // The unit that was showing stays with the number, should the next model have another.
  const onChange = (entry: string) =>
    patient.update({ entries: { ...entries, [key]: entry }, units: { [key]: unit, ...chosenUnits } });
  const note = problem || [help, range && `Valid: ${range}.`].filter(Boolean).join(" ");
  const described = { id, "aria-describedby": note ? `${id}-note` : undefined };
  const areSegments =
    choices.length > 0 &&
    choices.length <= 4 &&
    choices.map(({ label }) => label).join("").length <= roomForLabels;
  return (
    <div class="field stack">
      <label class="field-label" for={areSegments ? undefined : id}>
        {title}
      </label>
      {areSegments && <Segments label={title} choices={choices} value={value} onChange={onChange} />}
      {choices.length > 0 && !areSegments && (
        <Select {...described} blank="Choose…" choices={choices} value={value} onChange={onChange} />
      )}
      {choices.length === 0 && (
        <div class="measurement">
          <TextInput
            {...described}
            inputMode={field.may_be_negative ? "text" : "decimal"}
            aria-invalid={!!problem}
            value={value}
            onChange={onChange}
          />
          {units.length > 1 ? (
            <Segments
              label={`Unit of ${title}`}
              choices={units.map((name) => ({ value: name, label: name }))}
              value={unit}
              onChange={(name) => patient.update({ units: { ...chosenUnits, [key]: name } })}
            />
          ) : (
            unit && <span class="muted">{unit}</span>
          )}
        </div>
      )}
      {note && (
        <p class={problem ? "help wrong" : "help"} id={`${id}-note`}>
          {note}
        </p>
      )}
    </div>
  );
}

export function PatientFields({
  fields,
  patient,
}: {
  fields: PatientField[];
  patient: Store<PatientEntries>;
}) {
  return (
    <>
      {[true, false].map((isSetting) =>
        fields
          .filter((field) => field.is_setting === isSetting)
          .map((field) => <Entry key={field.key} field={field} patient={patient} />),
      )}
    </>
  );
}
