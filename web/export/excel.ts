// Tables as an Excel workbook, with a sheet for each.
import writeExcelFile, { type Cell } from "write-excel-file/universal";
import type { Table } from "../../wasm/report.ts";
import { type SheetCell, sheetRows } from "./sheets.ts";

/** Excel allows a name 31 characters, and none of these signs. The number keeps it unique. */
function sheetName({ title }: Table, index: number): string {
  const words = title.replace(/^Table \d+\./, "").replace(/[[\]:*?/\\']/g, "");
  return `${index + 1} ${words.trim()}`.slice(0, 31).toWellFormed().trim();
}

function excelCell(cell: SheetCell, isHead: boolean): Cell {
  if (typeof cell !== "string") return { type: Number, ...cell, alignVertical: "top" };
  const look = isHead ? ({ fontWeight: "bold", bottomBorderStyle: "thin" } as const) : {};
  return { type: String, value: cell, wrap: true, alignVertical: isHead ? "bottom" : "top", ...look };
}

function sheet(table: Table, index: number) {
  const rows = sheetRows(table);
  const length = (cell: SheetCell = "") => (typeof cell === "string" ? cell.length : 0);
  const columns = (rows[0] ?? []).map((_, column) => ({
    width: Math.min(Math.max(12, ...rows.map((row) => length(row[column]) + 2)), 50),
  }));
  const data: Cell[][] = [
    [{ type: String, value: table.title, fontWeight: "bold" }],
    [],
    ...rows.map((row, place) => row.map((cell) => excelCell(cell, place === 0))),
    [],
    [{ type: String, value: table.caption }],
  ];
  return { sheet: sheetName(table, index), data, columns };
}

export function excelFile(tables: Table[]): Promise<Blob> {
  return writeExcelFile(tables.map(sheet)).toBlob();
}
