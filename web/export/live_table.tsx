// A table in the page, with ways to take it to Word or a spreadsheet.
import { useState } from "preact/hooks";
import { harmless, type Table } from "../../wasm/report.ts";
import { TableView } from "../report/blocks.tsx";
import { wordColumns } from "../report/tables.ts";
import { Button } from "../ui/controls.tsx";
import { saveFile } from "../ui/download.ts";
import { escaped } from "./html.tsx";
import { csvFile, delimited, inert, sheetRows } from "./sheets.ts";

/** Word reads no style sheet from the clipboard, so each cell carries its own look. */
function clipboardHtml(table: Table): string {
  const isWords = wordColumns(table);
  const safe = (text: string) => escaped(inert(text));
  const cell = (tag: string, column: number, content: string, rule: boolean) =>
    `<${tag} style="padding:2pt 5pt;text-align:${isWords[column] ? "left" : "right"};` +
    `border-bottom:${rule ? "1pt solid black" : "none"}">${content}</${tag}>`;
  const head = table.columns.map((name, column) => cell("th", column, safe(name), true));
  const body = table.rows.map((row, index) =>
    row.map(({ text, detail }, column) => {
      const content = safe(detail ? `${text} (${detail})` : text);
      return cell("td", column, content, index === table.rows.length - 1);
    }),
  );
  const rows = [head, ...body].map((cells) => `<tr>${cells.join("")}</tr>`).join("");
  const grid = `<table style="border-collapse:collapse;border-top:1pt solid black">${rows}</table>`;
  return `<p><b>${safe(table.title)}</b></p>${grid}<p>${safe(table.caption)}</p>`;
}

/** By the copy event, since a page served without HTTPS has no navigator.clipboard. */
function copy(table: Table): boolean {
  function fill(event: ClipboardEvent) {
    event.clipboardData?.setData("text/html", clipboardHtml(table));
    event.clipboardData?.setData("text/plain", delimited(sheetRows(table), "\t"));
    event.preventDefault();
  }
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return isCopied;
}

export function LiveTable({ table }: { table: Table & { screen_only?: boolean } }) {
  const [copied, setCopied] = useState<{ table: Table; note: string }>();
  if (table.screen_only) return <TableView table={table} />;

  const tool = (label: string, action: string, act: (table: Table) => void) => (
    <Button
      kind="quiet"
      small
      icon={action === label ? undefined : "download"}
      aria-label={`${action}: ${table.title || "this table"}`}
      onClick={() => act(harmless(table))}
    >
      {label}
    </Button>
  );
  return (
    <TableView table={table}>
      <div class="block-tools">
        {tool("Copy", "Copy", (shared) =>
          setCopied({
            table,
            note: copy(shared) ? "Copied, for Word or Excel" : "The browser would not copy",
          }),
        )}
        {tool("Excel", "Save as Excel", async (shared) =>
          saveFile(`${table.id}.xlsx`, await (await import("./excel.ts")).excelFile([shared])),
        )}
        {tool("CSV", "Save as CSV", (shared) => saveFile(`${table.id}.csv`, csvFile([shared])))}
        <span class="row help" role="status">
          {copied?.table === table && copied.note}
        </span>
      </div>
    </TableView>
  );
}
