// The options that answer questions about the data, rather than about an analysis.
import type { ReadingSettings, Step } from "./types.ts";

/** Such an answer means reading the file again. */
export function isReadingSetting(option: string): option is keyof ReadingSettings {
  return ["encoding", "sheet", "decimal-mark"].includes(option);
}

/** The preparation steps that these options stand for. */
export function stepsFor(options: { "missing-values"?: string; "date-order"?: string }): Step[] {
  const { "missing-values": values, "date-order": order } = options;
  const steps: Step[] = [];
  if (values) steps.push({ kind: "missing", values });
  if (order) steps.push({ kind: "date_order", order });
  return steps;
}
