// A report as it is shared. Every export starts from this, so that the rules of privacy are applied once.
import { type Block, harmless, type Report, shareable, type Table } from "../../wasm/report.ts";
import { allSections } from "../report/closing.ts";
import { figuresTable } from "../report/tables.ts";

/** Its sections are complete, unfolded, and free of what is for the screen only. */
export type Manuscript = Report & { isManuscript: true };

const unfinished = {
  code: "provisional",
  message: "The analysis was stopped early: intervals, and any correction for optimism, are missing.",
};

export function manuscript(report: Report): Manuscript {
  const counts = { table: 0, plot: 0 };
  function numbered(block: Block, sectionTitle: string): Block {
    if (block.kind !== "table" && block.kind !== "plot") return block;
    const label = `${block.kind === "table" ? "Table" : "Figure"} ${++counts[block.kind]}`;
    const firstColumn = block.kind === "table" && block.columns[0];
    const title = block.title || [sectionTitle, firstColumn].filter(Boolean).join(": ");
    return { ...block, title: `${label}. ${title}` };
  }
  const sections = allSections(shareable(report)).map((section) => ({
    ...section,
    folded: false,
    blocks: section.blocks.map((block) => numbered(block, section.title)),
  }));
  const warnings = report.provisional ? [unfinished, ...report.warnings] : report.warnings;
  return harmless({ ...report, sections, warnings, options: {}, details: null, isManuscript: true });
}

export function allTables({ sections }: Manuscript): Table[] {
  return sections.flatMap(({ title, blocks }) =>
    blocks.flatMap((block) => {
      if (block.kind === "figures") return figuresTable(block.items, title);
      return block.kind === "table" ? block : [];
    }),
  );
}
