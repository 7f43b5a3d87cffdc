// A workbook's sheet as tab-separated text, so that titles, empty rows and cells are treated as in any file.
import { unzipSync, zipSync } from "fflate";
import readSheets from "read-excel-file/web-worker";
import { type Bytes, Refusal } from "../protocol.ts";
import { checkWorkbook, isXmlPart } from "./workbook_check.ts";

interface Sheet {
  sheet: string;
  data: unknown[][];
}

function cellText(cell: unknown): string {
  if (cell === null) return "";
  // A fourth decimal shows that the point in 1.234 does not separate thousands.
  if (typeof cell === "number") return String(cell).replace(/^-?[1-9]\d{0,2}\.\d{3}$/, "$&0");
  if (cell instanceof Date) return new Date(Math.round(cell.getTime() / 1000) * 1000).toJSON() ?? "";
  return `"${String(cell).replaceAll('"', '""').normalize()}"`;
}

/** The rows with at least two values: few on a sheet of notes. */
function tableRows({ data }: Sheet): number {
  return data.filter((row) => row.filter((cell) => cell !== null).length > 1).length;
}

function chooseSheet(sheets: Sheet[], wanted: string | undefined): Sheet {
  const [first] = sheets;
  if (!first) throw new Refusal({ code: "no_rows", message: "Every sheet of the workbook is empty." });
  if (wanted === undefined) return sheets.find((sheet) => tableRows(sheet) > 1) ?? first;

  const key = (name: string) => name.trim().toLowerCase();
  const named = sheets.find(({ sheet }) => key(sheet) === key(wanted)) ?? sheets[Number(wanted) - 1];
  if (named) return named;
  throw new Refusal({
    code: "unknown_sheet",
    message: `The workbook has no sheet "${wanted}" with data.`,
    option: "sheet",
    answers: sheets.map(({ sheet }) => ({ label: sheet, option: "sheet", value: sheet })),
  });
}

/** For a large compressed part, the library would start a worker from its own source text, which is fragile. */
function uncompressed(bytes: Bytes): Blob {
  return new Blob([zipSync(unzipSync(bytes, { filter: ({ name }) => isXmlPart(name) }), { level: 0 })]);
}

async function filledSheets(bytes: Bytes): Promise<Sheet[]> {
  try {
    checkWorkbook(bytes);
    // A chart on its own sheet has no data.
    return (await readSheets(uncompressed(bytes))).filter(({ data }) => data?.length > 0);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const cause = error instanceof Error ? error.message : error;
    const message = `The Excel file is damaged or cut short (${cause}). Open it in Excel and save it again.`;
    throw new Refusal({ code: "damaged_file", message });
  }
}

/** `wanted` is a sheet's name or its place from 1; without it, the first sheet that holds a table. */
export async function readWorkbook(bytes: Bytes, wanted?: string) {
  const sheets = await filledSheets(bytes);
  const { sheet: chosen, data } = chooseSheet(sheets, wanted);
  const names = sheets.map(({ sheet }) => sheet);
  const others = names.filter((name) => name !== chosen).map((name) => `"${name}"`);
  return {
    text: new TextEncoder().encode(data.map((row) => `${row.map(cellText).join("\t")}\t\n`).join("")),
    note: others.length > 0 ? `Read the sheet "${chosen}", and not ${others.join(" or ")}.` : undefined,
    sheets: { names, chosen },
  };
}
