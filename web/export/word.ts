// A report as a Word document, with real headings, lists and tables, and its plots as pictures.
import {
  BorderStyle,
  Document,
  Footer,
  ImageRun,
  type IParagraphOptions,
  Packer,
  PageNumber,
  Paragraph,
  TableCell,
  TableLayoutType,
  TableRow,
  TextRun,
  WidthType,
  Table as WordTable,
} from "docx";
import type { Block, Cell, Plot, Table, Tone } from "../../wasm/report.ts";
import { cohortLine } from "../report/closing.ts";
import { figuresTable, wordColumns } from "../report/tables.ts";
import { imprint, type Manuscript } from "./manuscript.ts";
import { margin, muted, styles, textWidth } from "./word_styles.ts";

/** A plot as a PNG file. The page and the command each have their own way to make one. */
export type Painter = (plot: Plot) => Promise<Uint8Array>;

/** In pixels, of which Word takes 96 to the inch. */
const pictureWidths = { compact: 330, full: 580 };
const washes: Partial<Record<Tone, string>> = { good: "E7F2F3", bad: "FCF1E7" };
const toneStyles: Partial<Record<Tone, string>> = { strong: "Finding", good: "Finding", bad: "Caution" };
/** A table of more rows than this may break across pages. */
const longestUnbroken = 25;

function prose(text: string, style?: string, options: IParagraphOptions = {}): Paragraph[] {
  return text ? [new Paragraph({ text, style, ...options })] : [];
}

/** Each column gets room for its longest word, and what is left goes where lines are longest. */
function columnWidths({ columns, rows }: Table): number[] {
  const needs = columns.map((name, column) => {
    const lines = rows.flatMap((row) => [row[column]?.text ?? "", row[column]?.detail ?? ""]);
    const longest = (texts: string[]) => Math.max(...texts.map((text) => text.length));
    const least = 3 + Math.min(longest([name, ...lines].join(" ").split(" ")), 20);
    return { least, more: Math.max(3 + Math.min(longest([name.slice(0, 16), ...lines]), 60) - least, 1) };
  });
  const sum = (part: "least" | "more") => needs.reduce((total, need) => total + need[part], 0);
  const charactersInLine = 105;
  const spare = Math.max(charactersInLine - sum("least"), 0);
  const share = Math.min(spare / sum("more"), 1);
  const all = sum("least") + share * sum("more");
  return needs.map(({ least, more }) => Math.floor((textWidth * (least + share * more)) / all));
}

function wordTable(table: Table): (Paragraph | WordTable)[] {
  const widths = columnWidths(table);
  const isWords = wordColumns(table);
  const rule = (size: number, color = muted) => ({ style: BorderStyle.SINGLE, size, color });
  const none = { style: BorderStyle.NONE };

  function row(cells: Cell[], index: number): TableRow {
    const isHead = index === 0;
    const keepNext = isHead || table.rows.length <= longestUnbroken;
    const children = widths.map((size, column) => {
      const { text = "", detail, tone = "plain" } = cells[column] ?? {};
      const runs = [
        new TextRun({ text, bold: isHead || tone === "strong", color: tone === "muted" ? muted : undefined }),
        ...(detail ? [new TextRun({ text: detail, break: 1, style: "Detail" })] : []),
      ];
      const alignment = isWords[column] ? "left" : "right";
      return new TableCell({
        children: [new Paragraph({ children: runs, style: "TableText", alignment, keepNext })],
        width: { size, type: WidthType.DXA },
        margins: isWords[column] && column > 0 ? { left: 200 } : undefined,
        shading: washes[tone] ? { fill: washes[tone] } : undefined,
        borders: isHead ? { bottom: rule(6) } : undefined,
        verticalAlign: isHead ? "bottom" : "top",
      });
    });
    return new TableRow({ children, tableHeader: isHead, cantSplit: true });
  }

  const grid = new WordTable({
    rows: [table.columns.map((text) => ({ text })), ...table.rows].map(row),
    columnWidths: widths,
    width: { size: textWidth, type: WidthType.DXA },
    layout: TableLayoutType.FIXED,
    margins: { top: 40, bottom: 40, left: 60, right: 60 },
    borders: {
      top: rule(8),
      bottom: rule(8),
      insideHorizontal: rule(2, "D9D7D0"),
      left: none,
      right: none,
      insideVertical: none,
    },
  });
  // Word joins two tables that have no paragraph between them, so the note is there even if empty.
  return [...prose(table.title, "Caption"), grid, new Paragraph({ text: table.caption, style: "Note" })];
}

async function wordFigure(plot: Plot, paint: Painter): Promise<Paragraph[]> {
  const data = await paint(plot);
  // A PNG file's header has its width and its height at bytes 16 and 20.
  const header = new DataView(data.buffer, data.byteOffset);
  const width = pictureWidths[plot.compact ? "compact" : "full"];
  const picture = new ImageRun({
    type: "png",
    data,
    transformation: { width, height: (width * header.getUint32(20)) / header.getUint32(16) },
    altText: { name: plot.id, title: plot.title, description: plot.caption || plot.title },
  });
  return [
    ...prose(plot.title, "Caption"),
    new Paragraph({ children: [picture], style: "Picture", keepNext: !!plot.caption }),
    ...prose(plot.caption, "Note"),
  ];
}

async function wordBlock(block: Block, paint: Painter): Promise<(Paragraph | WordTable)[]> {
  switch (block.kind) {
    case "paragraph":
      return prose(block.text, block.tone === "muted" ? "Note" : toneStyles[block.tone]);
    case "bullets":
      return [
        ...prose(block.title, "Heading2"),
        ...block.items.flatMap((item) => prose(item, undefined, { bullet: { level: 0 } })),
      ];
    case "figures":
      return wordTable(figuresTable(block.items));
    case "table":
      return wordTable(block);
    case "plot":
      return wordFigure(block, paint);
  }
}

export async function wordFile(manuscript: Manuscript, paint: Painter): Promise<Blob> {
  const { title, headline, warnings, sections } = manuscript;
  const children: (Paragraph | WordTable)[] = [
    ...prose(title, "Title"),
    ...headline.flatMap((sentence, index) => prose(sentence, index === 0 ? "Finding" : undefined)),
    ...prose(cohortLine(manuscript), "Note"),
    ...warnings.flatMap(({ message }) => prose(message, "Caution")),
  ];
  for (const section of sections) {
    children.push(...prose(section.title, "Heading1"));
    for (const block of section.blocks) children.push(...(await wordBlock(block, paint)));
  }
  const footer = new Paragraph({
    style: "Note",
    tabStops: [{ type: "right", position: textWidth }],
    children: [new TextRun(`${imprint(manuscript)}\t`), new TextRun({ children: [PageNumber.CURRENT] })],
  });
  const section = {
    properties: { page: { margin: { top: margin, bottom: margin, left: margin, right: margin } } },
    footers: { default: new Footer({ children: [footer] }) },
    children,
  };
  const authors = { creator: "Restrata", lastModifiedBy: "Restrata" };
  return Packer.toBlob(new Document({ title, ...authors, styles, sections: [section] }));
}
