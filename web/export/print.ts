import { useEffect } from "preact/hooks";
import type { Report } from "../../wasm/report.ts";
import { paper } from "./html.tsx";
import { manuscript } from "./manuscript.ts";

/** However printing starts, the report is printed in place of the screen, which may show patient rows. */
export function usePrinting(report: Report | undefined) {
  useEffect(() => {
    if (!report) return;
    let sheet: HTMLElement | undefined;
    function show(shown?: HTMLElement) {
      sheet?.remove();
      sheet = shown && document.body.appendChild(shown);
      document.documentElement.classList.toggle("on-paper", !!shown);
    }
    const control = new AbortController();
    addEventListener("beforeprint", () => show(paper(document, manuscript(report))), control);
    addEventListener("afterprint", () => show(), control);
    return () => {
      control.abort();
      show();
    };
  }, [report]);
}
