// Tables for spreadsheets: numbers stay numbers, unrounded, and text never becomes a formula.
import type { Cell, Table } from "../../wasm/report.ts";

interface SheetNumber {
  value: number;
  /** Excel's code for showing it as the report does. */
  format: string;
}

export type SheetCell = string | SheetNumber;

function sheetCell({ text, value }: Cell): SheetCell {
  const [, sign, whole, decimals = "", percent] = text.match(/^([+−]?)([\d,]+)(\.\d+)?(%?)$/) ?? [];
  if (!whole) return text;
  const digits = `#,##0${decimals.replace(/\d/g, "0")}${percent}`;
  const shown = Number(
    `${sign === "−" ? "-" : ""}${whole.replaceAll(",", "")}${decimals}e${percent ? -2 : 0}`,
  );
  return { value: value ?? shown, format: sign === "+" ? `+${digits}` : digits };
}

/** The heading row, and then the others. A column's intervals or other details follow it in one of their own. */
export function sheetRows({ columns, rows }: Table): SheetCell[][] {
  const hasDetails = columns.map((_, column) => rows.some((row) => row[column]?.detail));
  const spread = (pairs: [SheetCell, string][]) =>
    pairs.flatMap((pair, column) => pair.slice(0, hasDetails[column] ? 2 : 1));
  return [
    spread(columns.map((name) => [name, `${name} (detail)`.trim()])),
    // A row's heading is a name, even where it looks like a number.
    ...rows.map((row) =>
      spread(row.map((cell, column) => [column ? sheetCell(cell) : cell.text, cell.detail ?? ""])),
    ),
  ];
}

/** An apostrophe in front keeps a spreadsheet from running it. Signs and numbers alone compute nothing. */
export function inert(text: string): string {
  return /^\s*[=+\-@]/.test(text) && !/^[+-]+[\d,.]*%?$/.test(text) ? `'${text}` : text;
}

export function delimited(rows: SheetCell[][], delimiter: string): string {
  function field(cell: SheetCell): string {
    if (typeof cell !== "string") return String(cell.value);
    return /[",;]/.test(cell) ? `"${inert(cell).replaceAll('"', '""')}"` : inert(cell);
  }
  return rows.map((row) => `${row.map(field).join(delimiter)}\r\n`).join("");
}

/** Several tables follow one another, each under its title. Excel needs the byte-order mark to read UTF-8. */
export function csvFile(tables: Table[]): string {
  const rows = tables.flatMap((table) =>
    tables.length > 1 ? [[table.title], ...sheetRows(table), []] : sheetRows(table),
  );
  return `\ufeff${delimited(rows, ",")}`;
}
