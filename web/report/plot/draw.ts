import type { Plot as Scaled } from "@observablehq/plot";
import type { Plot } from "../../../wasm/report.ts";
import { fontSize } from "./canvas.ts";
import { drawChart } from "./chart.ts";
import { drawFlow } from "./flow.ts";
import { type Palette, paperPalette } from "./palette.ts";

/** `scale("x")` converts between values and the SVG's own units. */
export type DrawnPlot = SVGSVGElement & Scaled;

/** Any plot of a report, complete with its legend. By default it is made for paper, and stands alone. */
export function drawPlot(
  document: Document,
  plot: Plot,
  width = plot.compact ? 400 : 680,
  palette: Palette = paperPalette,
): DrawnPlot {
  const isFlow = plot.series.some((series) => series.mark === "flow");
  const svg = (isFlow ? drawFlow : drawChart)(plot, { document, palette, width }) as DrawnPlot;
  // It is announced as one image, and its numbers are in a table beside it.
  for (const part of svg.querySelectorAll("[aria-label]")) part.removeAttribute("aria-label");
  svg.querySelector("style")?.remove();
  const attributes = {
    class: "plot",
    role: "img",
    "aria-label": plot.title,
    "font-size": `${fontSize}`,
    style: `color: ${palette.ink}; font-family: ${palette.font}`,
  };
  for (const [name, value] of Object.entries(attributes)) svg.setAttribute(name, value);
  return svg;
}
