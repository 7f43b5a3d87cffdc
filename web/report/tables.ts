// What every rendering of a table agrees on.
import type { Figure, Table } from "../../wasm/report.ts";

/** For each column, whether it holds words, which are set to the left, rather than numbers. */
export function wordColumns({ columns, rows }: Table): boolean[] {
  // A median that is not reached stands for a number.
  const isWords = (text: string) => text !== "not reached" && /\p{L}{3}/u.test(text);
  return columns.map(
    (_, column) => column === 0 || rows.every((row) => isWords(row[column]?.text || "blank")),
  );
}

/** Under a number, its interval and its uncorrected value each get a line. */
export function detailLines(detail: string | undefined, isWords?: boolean): string[] {
  return detail ? detail.split(isWords ? "\n" : "; ") : [];
}

/** Large figures, for where only tables can go. */
export function figuresTable(items: Figure[], title = ""): Table {
  return {
    kind: "table",
    id: "figures",
    title,
    caption: "",
    columns: ["Measure", "Estimate", "Meaning"],
    rows: items.map(({ label, value, interval, meaning }) => [
      { text: label },
      { text: value, detail: interval },
      { text: meaning },
    ]),
    compact: false,
  };
}
