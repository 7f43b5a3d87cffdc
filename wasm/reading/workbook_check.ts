// The Excel library unpacks everything and fills in every gap, so a workbook is measured before it sees it.
import { strFromU8, Unzip, UnzipInflate, unzipSync } from "fflate";
import { type Bytes, Refusal } from "../protocol.ts";
import { unreadable } from "./formats.ts";
import { tooLarge } from "./limits.ts";

const mostCells = 6e6;
const mostUnpackedBytes = 5e8;
/** Real sheets unpack to about ten times their size, and ones of a single repeated value to thirty. */
const mostInflation = 200;

export const isXmlPart = (name: string) => /\.(xml|rels)$/.test(name);

function workbookTooLarge(problem: string): Refusal {
  return tooLarge(
    `The workbook is too large: ${problem}. Delete what you do not need, or save the sheet as CSV.`,
  );
}

function checkKind(names: string[]) {
  if (names.includes("xl/workbook.xml")) return;
  const saveAgain = "Open it and save it as an Excel Workbook (.xlsx).";
  if (names.includes("xl/workbook.bin")) throw unreadable("a binary Excel workbook (.xlsb)", saveAgain);
  if (names.includes("content.xml")) throw unreadable("an OpenDocument file (.ods)", saveAgain);
  if (names.includes("Index/Document.iwa"))
    throw unreadable("a Numbers file", "In Numbers, export it to Excel.");
  if (names.includes("word/document.xml"))
    throw unreadable("a Word document", "Copy its table and paste it here.");
  throw unreadable("a zip archive", "Unpack it, and use the data file inside.");
}

/** Takes a sheet's XML in pieces, and gives the cells from A1 to the last row and column with a value. */
function areaMeter(): (piece: Uint8Array) => number {
  let rows = 0;
  let columns = 0;
  let unfinished = "";
  return (piece) => {
    const xml = unfinished + strFromU8(piece);
    unfinished = xml.slice(-200);
    for (const [, letters = "", digits, isEmpty] of xml.matchAll(/ r="([A-Z]*)(\d+)"[^>/]{0,200}(\/?)>/g)) {
      const row = Number(digits);
      if (row > 2 ** 20) return Number.POSITIVE_INFINITY;
      if (isEmpty || !letters) continue;
      let column = 0;
      for (let place = 0; place < letters.length; place++)
        column = 26 * column + letters.charCodeAt(place) - 64;
      rows = Math.max(rows, row);
      columns = Math.max(columns, column);
    }
    // A header and a few titles come on top of the stated limit.
    return Math.max(rows - 10, 0) * columns;
  };
}

/** Refuses a zip that is no workbook, or that claims or proves to be too large. */
export function checkWorkbook(bytes: Bytes) {
  const checkUnpacked = (size: number) => {
    if (size > mostUnpackedBytes) throw workbookTooLarge("it unpacks to more than 500 MB");
    if (size > 1e7 + mostInflation * bytes.length) throw workbookTooLarge("it unpacks to an absurd size");
  };
  const claims = new Map<string, number>();
  unzipSync(bytes, { filter: ({ name, originalSize }) => !claims.set(name, originalSize) });
  checkKind([...claims.keys()]);
  checkUnpacked([...claims.values()].reduce((sum, size) => sum + size, 0));

  const areas = new Map<string, number>();
  const unzip = new Unzip((part) => {
    const measure = areaMeter();
    let unpacked = 0;
    part.ondata = (error, piece) => {
      if (error instanceof Refusal) throw error;
      if (error) return;
      unpacked += piece.length;
      if (unpacked > (claims.get(part.name) ?? 0))
        throw workbookTooLarge("it unpacks to more than it declares");
      if (part.name.includes("worksheets/")) areas.set(part.name, measure(piece));
      if ([...areas.values()].reduce((sum, area) => sum + area, 0) > mostCells) {
        throw workbookTooLarge("its sheets span more than 6,000,000 cells");
      }
    };
    if (isXmlPart(part.name)) part.start();
  });
  unzip.register(UnzipInflate);
  for (let start = 0; start < bytes.length; start += 1 << 15)
    unzip.push(bytes.subarray(start, start + (1 << 15)));
}
