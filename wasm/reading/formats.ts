// What a file is, by its first bytes: names are often wrong, and pasted text has none.
// biome-ignore-all lint/suspicious/noControlCharactersInRegex: signatures are binary.
import { type Bytes, Refusal } from "../protocol.ts";

export type Format = "text" | "excel" | "spss" | "stata";

const readable: [RegExp, Format][] = [
  [/^PK\x03\x04/, "excel"],
  [/^\$FL[23]/, "spss"],
  [/^<stata_dta>|^[\x66-\x73][\x01\x02]\x01/, "stata"],
];

const fromR = "In R, export the data frame with write.csv().";
const fromSas = "In SAS, export it with PROC EXPORT and DBMS=CSV.";
const askForTable = "Use the spreadsheet or data file that it was made from.";

/** Each with what it is and how to get a file that we read. */
const others: [RegExp, string, string][] = [
  [
    /^\xd0\xcf\x11\xe0/,
    "an old Excel file (.xls), another old Office file, or a workbook with a password",
    "Open it in Excel and save it as an Excel Workbook (.xlsx) without a password.",
  ],
  [/^.{12}\xc2\xea\x81\x60/s, "a SAS data set (.sas7bdat)", fromSas],
  [/^HEADER RECORD\*{7}LIB/, "a SAS transport file (.xpt)", fromSas],
  [/^%PDF/, "a PDF document", askForTable],
  [/^\{\\rtf/, "a rich text document (.rtf)", askForTable],
  [/^(\x89PNG|\xff\xd8\xff|GIF8[79]a)/, "a picture", askForTable],
  [/^RD[XA][23]\n|^X\n\0\0\0|^\xfd7zXZ/, "an R data file or an xz archive", fromR],
  [
    /^\x1f\x8b|^BZh\d1AY/,
    "a compressed file or an R data file (.gz, .rds, .RData)",
    `Unpack it first. ${fromR}`,
  ],
  [/^(7z\xbc\xaf|Rar!\x1a)/, "a compressed archive", "Unpack it first."],
  [/^.{40}ASCII SPSS PORT FILE/s, "an SPSS portable file (.por)", "In SPSS, save it as a .sav file."],
  [/^.{8}ENCRYPTEDSAV/s, "an SPSS file with a password", "In SPSS, save it without the password."],
  [/^.{4}Standard (Jet|ACE) DB/s, "an Access database", "In Access, export the table to Excel."],
  [/^SQLite format 3/, "an SQLite database", "Export the table as CSV."],
  [/^(PAR1\x15|ARROW1\0)/, "a Parquet or Arrow file", "Export the table as CSV."],
  [
    /^(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)/i,
    "a web page or an XML document",
    "If Excel opens it, save it from there as an Excel Workbook (.xlsx).",
  ],
  [
    /^(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"/,
    "a JSON file, such as a saved project or model",
    "The data go in as a table.",
  ],
];

function unreadable(what: string, remedy: string): Refusal {
  const message = `This is ${what}. ${remedy} Restrata reads CSV, Excel (.xlsx), SPSS and Stata files.`;
  return new Refusal({ code: "other_format", message });
}

/** Refuses the formats that we know and do not read. */
export function formatOf(bytes: Bytes): Format {
  const start = String.fromCharCode(...bytes.subarray(0, 128));
  const other = others.find(([signature]) => signature.test(start));
  if (other) throw unreadable(other[1], other[2]);
  return readable.find(([signature]) => signature.test(start))?.[1] ?? "text";
}
