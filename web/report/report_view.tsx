// Any report as HTML, for the page and for exported files alike.
import { type ComponentChildren, type ComponentType, render } from "preact";
import type { Block, Plot, Report, Section, Table } from "../../wasm/report.ts";
import { FigureRow, PlotFrame, TableView } from "./blocks.tsx";
import { numberText } from "./plot/axes.ts";
import { drawPlot } from "./plot/draw.ts";

/** How the page makes a report interactive. */
export interface Parts {
  Plot: ComponentType<{ plot: Plot }>;
  Table: ComponentType<{ table: Table }>;
}

function PaperPlot({ plot }: { plot: Plot }) {
  const draw = (holder: HTMLElement | null) => holder?.replaceChildren(drawPlot(holder.ownerDocument, plot));
  return <PlotFrame plot={plot} drawing={<div ref={draw} />} />;
}

const paperParts: Parts = { Plot: PaperPlot, Table: TableView };

export function BlockView({ block, parts = paperParts }: { block: Block; parts?: Parts }) {
  switch (block.kind) {
    case "paragraph":
      return <p data-tone={block.tone}>{block.text}</p>;
    case "bullets":
      return (
        <div class="bullets">
          {block.title && <p class="block-title">{block.title}</p>}
          <ul>
            {block.items.map((item, index) => (
              <li key={index}>{item}</li>
            ))}
          </ul>
        </div>
      );
    case "figures":
      return <FigureRow items={block.items} />;
    case "table":
      return <parts.Table table={block} />;
    case "plot":
      return <parts.Plot plot={block} />;
  }
}

/** Neighbours that are compact and of one kind share a row. */
function inRows(blocks: Block[]): Block[][] {
  const isCompact = (block?: Block) => block && "compact" in block && block.compact;
  const rows: Block[][] = [];
  for (const block of blocks) {
    const row = rows.at(-1);
    if (isCompact(block) && isCompact(row?.[0]) && row?.[0]?.kind === block.kind) row.push(block);
    else rows.push([block]);
  }
  return rows;
}

/** `children` follow its blocks. */
export function SectionView({
  section,
  parts,
  children,
}: {
  section: Section;
  parts?: Parts;
  children?: ComponentChildren;
}) {
  const heading = section.title && <h2>{section.title}</h2>;
  const content = (
    <div class="blocks">
      {inRows(section.blocks).map((row, index) => (
        <div
          key={index}
          class={row.length > 1 ? "abreast" : "alone"}
          data-compact={row.some((block) => "compact" in block && block.compact) || undefined}
        >
          {row.map((block, place) => (
            <BlockView key={place} block={block} parts={parts} />
          ))}
        </div>
      ))}
      {children}
    </div>
  );
  return section.folded ? (
    <details class="report-section disclosure" data-section={section.id}>
      <summary>{heading}</summary>
      {content}
    </details>
  ) : (
    <section class="report-section" data-section={section.id}>
      {heading}
      {content}
    </section>
  );
}

/** The answer, who it is about, and any cautions. */
export function Headline({ report }: { report: Report }) {
  const [first, ...rest] = report.headline;
  const { dropped } = report.rows;
  return (
    <div class="headline">
      {first && <p class="answer">{first}</p>}
      {rest.map((sentence, index) => (
        <p key={index}>{sentence}</p>
      ))}
      {report.cohort && (
        <p class="help">
          {report.cohort}
          {dropped > 0 && `; ${numberText(dropped)} left out`}
        </p>
      )}
      {report.warnings.length > 0 && (
        <ul class="cautions" aria-label="Cautions">
          {report.warnings.map(({ message }, index) => (
            <li key={index}>{message}</li>
          ))}
        </ul>
      )}
    </div>
  );
}

/** The report's own sections, and a last one for its methods and what was done to the data. */
export function allSections(report: Report): Section[] {
  const exclusions = report.rows.exclusions.map(({ count, reason }) => `${numberText(count)} ${reason}`);
  const notes: Block[] = [
    { kind: "paragraph", text: report.methods.join(" "), tone: "plain", screen_only: false },
    { kind: "bullets", title: "Preparation of the data", items: report.preparation, screen_only: false },
    { kind: "bullets", title: "Rows left out", items: exclusions, screen_only: false },
  ];
  const blocks = notes.filter((block) => ("items" in block ? block.items : report.methods).length > 0);
  return [
    ...report.sections,
    ...(blocks.length > 0 ? [{ id: "methods", title: "Methods", folded: true, blocks }] : []),
  ];
}

/** A report for sharing, in any DOM such as linkedom's: unfolded, and without what is for the screen only. */
export function renderReport(document: Document, report: Report): HTMLElement {
  const article = document.createElement("article");
  article.className = "report";
  const sections = allSections(report)
    .map((section) => ({
      ...section,
      folded: false,
      blocks: section.blocks.filter((block) => !block.screen_only),
    }))
    .filter((section) => section.blocks.length > 0);
  render(
    <>
      <h1>{report.title}</h1>
      <Headline report={report} />
      {sections.map((section) => (
        <SectionView key={section.id} section={section} />
      ))}
    </>,
    article,
  );
  return article;
}
