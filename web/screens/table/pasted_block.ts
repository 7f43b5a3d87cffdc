// The counts in a block that was copied from a spreadsheet or a paper.
import { type Grid, plainCount } from "./typed_table.ts";

interface PastedBlock {
  cells: Grid;
  /** The rows' labels, if the block had them. */
  names?: string[];
}

/** A bracket after a count holds its percentage. Papers print a dash, or nothing, for nobody. */
function count(cell: string): string {
  const text = plainCount(cell.replace(/\(.*\)/, ""));
  return /^[-–—]?$/.test(text) ? "0" : text;
}

const isCount = (cell: string) => /^\d+$/.test(count(cell));
const isLabel = (cell = "") => !isCount(cell);
const endsWithSum = (cells: string[]) =>
  cells.length > 2 &&
  cells.slice(0, -1).reduce((sum, cell) => sum + Number(cell), 0) === Number(cells.at(-1));

function split(text: string): Grid {
  const lines = text.split(/\r?\n|\r/).filter((line) => line.trim());
  const separator = [/\t/, /;/].find((mark) => mark.test(text));
  if (separator) return lines.map((line) => line.split(separator));
  const bare = lines.map((line) => line.replace(/\(.*?\)/g, "").trim());
  const isSpaced = bare.every((line) => /[^,\s]\s+[^,\s]/.test(line));
  return bare.map((line) => line.split(isSpaced ? /\s+/ : ","));
}

/** Leaves out headings and totals. A single value is no block: it is pasted as usual. */
export function readBlock(text: string): PastedBlock | undefined {
  if (!/[\t\n\r; ]/.test(text.trim()) || /^\d+$/.test(count(text))) return undefined;
  const hasCounts = (row: string[]) => row.some((cell) => cell.trim() && isCount(cell));
  const all = split(text);
  const body = all.slice(Math.max(all.findIndex(hasCounts), 0));
  // Classes named 1, 2, 3 along the top are told from counts by the empty corner above the rows' labels.
  const isHeaded = body.length > 2 && body.every(([first], row) => (row === 0 ? !first : isLabel(first)));
  const rows = body.slice(isHeaded ? 1 : 0);
  const labelled = rows.every((row) => isLabel(row[0]));
  let cells = rows.map((row) => row.slice(labelled ? 1 : 0).map(count));

  // A square table has both totals or neither, unless one side is longer by its own.
  const width = cells[0]?.length ?? 0;
  const hasRowTotals = cells.every(endsWithSum);
  const hasColumnTotals = cells[0]?.every((_, column) => endsWithSum(cells.map((row) => row[column] ?? "")));
  const hasBoth = hasRowTotals && hasColumnTotals;
  if (hasColumnTotals && (hasBoth || cells.length === width + 1)) cells = cells.slice(0, -1);
  if (hasRowTotals && (hasBoth || width === rows.length + 1)) cells = cells.map((row) => row.slice(0, -1));
  return {
    cells,
    names: labelled ? rows.slice(0, cells.length).map(([name = ""]) => name.trim()) : undefined,
  };
}
