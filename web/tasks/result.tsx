// A task's answer: its report, with the state of the run above it.
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Download, Report } from "../../wasm/report.ts";
import { LiveTable } from "../export/live_table.tsx";
import { ExportMenu } from "../export/menu.tsx";
import { usePrinting } from "../export/print.ts";
import { SaveProject } from "../projects/saving.tsx";
import { allSections } from "../report/closing.ts";
import { LivePlot } from "../report/live_plot.tsx";
import { Headline, type Parts, SectionView } from "../report/report_view.tsx";
import { Button, Notice } from "../ui/controls.tsx";
import { saveFile } from "../ui/download.ts";
import { asRefusal } from "../ui/problem.tsx";
import { ProgressBar } from "../ui/progress.tsx";
import { bringIntoView } from "../ui/scroll.ts";
import { useStore } from "../ui/store.ts";
import { Contents } from "./contents.tsx";
import type { Task } from "./task.ts";

const liveParts: Parts = { Plot: LivePlot, Table: LiveTable };

interface ResultProps {
  task: Task;
  /** The result follows each keystroke, so it shows no progress and is stale only when refused. */
  live?: boolean;

  /** For a task whose purpose is the file. */
  downloadsFirst?: boolean;
  /** Buttons beside the title. */
  actions?: ComponentChildren;
  /** Controls to put at the end of sections, by their ids. */
  inSections?: Record<string, ComponentChildren>;
  /** Other ways to draw plots or tables. */
  parts?: Partial<Parts>;
  /** What to do next; it follows the headline. */
  children?: ComponentChildren;
}

function Running({ task }: { task: Task }) {
  return (
    <div class="running">
      <ProgressBar progress={useStore(task.progress)} onCancel={() => task.cancel()} />
    </div>
  );
}

/** Sections appear one after another, so that laying out a long report never blocks the page. */
function Sections({
  report,
  inSections,
  parts,
}: { report: Report } & Pick<ResultProps, "inSections" | "parts">) {
  const sections = useMemo(() => allSections(report), [report]);
  const [shown, setShown] = useState(0);
  useEffect(() => {
    if (shown < sections.length) setShown(shown + 1);
  }, [shown, sections]);
  const views = useMemo(
    () =>
      sections.map((section) => (
        <SectionView key={section.id} section={section} parts={{ ...liveParts, ...parts }}>
          {inSections?.[section.id]}
        </SectionView>
      )),
    [sections, inSections, parts],
  );
  return (
    <>
      {views.slice(0, shown)}
      {shown < sections.length && <div aria-busy="true" />}
    </>
  );
}

function Downloads({ task, downloads }: { task: Task; downloads: Download[] }) {
  const save = ({ name, file_name }: Download) =>
    task.download(name).then(
      // Excel needs the byte-order mark to read UTF-8.
      (bytes) => saveFile(file_name, file_name.endsWith(".csv") ? new Blob(["\ufeff", bytes]) : bytes),
      (error) => task.update({ refusal: asRefusal(error) }),
    );
  return (
    <div class="downloads stack">
      {downloads.map((download) => (
        <div key={download.name} class="row">
          <Button icon="download" onClick={() => save(download)}>
            {download.label}
          </Button>
          {download.holds_rows && (
            <p class="help">This file holds patient rows. Keep it as you keep your data.</p>
          )}
        </div>
      ))}
    </div>
  );
}

export function Result({ task, live, downloadsFirst, actions, inSections, parts, children }: ResultProps) {
  const { report, running, refusal } = useStore(task);
  usePrinting(report);
  const isStale = task.isStale && (!live || !!refusal);
  const isFinal = !!report && !report.provisional && !task.isStale;

  const downloads = isFinal && report.downloads.length > 0 && (
    <Downloads task={task} downloads={report.downloads} />
  );
  const isAwaited = !report && !live;
  const section = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    // The first report rearranges the screen.
    if (isAwaited) return () => queueMicrotask(() => bringIntoView(section.current));
  }, [isAwaited]);
  const state = running
    ? "running"
    : isStale
      ? "stale"
      : isFinal
        ? "final"
        : report
          ? "provisional"
          : "empty";
  return (
    <>
      {report && report.sections.length > 2 && <Contents report={report} />}
      <section
        ref={section}
        class="result"
        aria-label="Result"
        data-state={state}
        data-awaited={isAwaited || undefined}
      >
        {running && !live && <Running task={task} />}
        <p class="unseen" role="status">
          {isFinal && report.headline[0]}
        </p>

        {report && (
          <article class="report card" data-stale={isStale || undefined}>
            <header class="row">
              <h2 class="eyebrow">{report.title}</h2>
              <div class="row">
                {actions}
                <SaveProject task={task} />
                {!report.provisional && !isStale && <ExportMenu report={report} />}
              </div>
            </header>
            {isStale && !running && (
              <Notice caution>
                <p>
                  <strong>Out of date.</strong> The choices or the data have changed since this was
                  calculated.
                </p>
              </Notice>
            )}
            {report.provisional && !isStale && !live && (
              <Notice caution={!running}>
                <p>
                  <strong>{running ? "First estimates." : "Stopped early."}</strong> Intervals, and any
                  correction for optimism,{" "}
                  {running ? "will follow." : "are missing. Run it again before you quote these numbers."}
                </p>
              </Notice>
            )}
            <Headline report={report} />
            {downloadsFirst && downloads}
            {children}
            <Sections report={report} inSections={inSections} parts={parts} />
            {!downloadsFirst && downloads}
          </article>
        )}
      </section>
    </>
  );
}
