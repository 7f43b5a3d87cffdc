// A plot with two axes: its margins, labels and numbers at risk around the marks.
import { axisX, axisY, frame, gridX, gridY, plot as observablePlot } from "@observablehq/plot";
import type { Plot } from "../../../wasm/report.ts";
import { axisText, limits, measuredSide, numberText, type Side, ticks } from "./axes.ts";
import { add, addText, type Canvas, lineHeight, widest, wrap } from "./canvas.ts";
import { legend } from "./legend.ts";
import { marks } from "./marks.ts";

const riskRowHeight = 19;

const mostLines = (labels: string[][]) => labels.reduce((most, lines) => Math.max(most, lines.length), 1);

export function drawChart(plot: Plot, canvas: Canvas) {
  const { document, palette, width } = canvas;

  const hasTiles = plot.series.some((series) => series.mark === "tiles");
  const labels = (side: Side, values: number[], room: number) =>
    values.map((value) => wrap(axisText(plot[side], value, 6), room));

  const usualHeight = plot.compact ? Math.min(width - 70, 360) : Math.min(Math.max(0.42 * width, 220), 330);
  const mostTicks = { x: Math.min(Math.floor((width - 70) / 42), 11), y: Math.floor(usualHeight / 36) };
  const domain = { x: limits(plot, "x", mostTicks.x), y: limits(plot, "y", mostTicks.y) };
  const yTicks = ticks(plot.y, domain.y, mostTicks.y);
  const yLabels = labels("y", yTicks, 0.36 * width);
  const rowsHeight = plot.y.categories.length * (mostLines(yLabels) * lineHeight + 14);
  const innerHeight = Math.round(rowsHeight || usualHeight);
  const yTitle =
    plot.y.label && (hasTiles || !rowsHeight) ? wrap(plot.y.label, Math.max(innerHeight, 200)) : [];

  const riskNames = plot.at_risk.map((row) => wrap(row.name, 0.26 * width));
  const riskCounts = widest(plot.at_risk.map((row) => numberText(row.counts[0] ?? 0)));
  const left = Math.ceil(
    Math.max(
      yTitle.length * lineHeight + widest(yLabels.flat()) + 18,
      widest(riskNames.flat()) + riskCounts / 2 + 16,
    ),
  );
  const innerWidth = width - left - 20;

  const xRoom = innerWidth / (plot.x.categories.length || 1) - 4;
  const xTicks =
    plot.at_risk[0]?.times ??
    ticks(plot.x, domain.x, Math.max(Math.min(mostTicks.x, Math.floor(innerWidth / 38)), 3));
  const xLabels = labels("x", xTicks, xRoom);
  const xTitle = wrap(plot.x.label, Math.min(width, innerWidth + 36));
  const key = legend(plot, canvas, Math.min(left, 0.12 * width));

  const top = key.height + 12;
  const xTitleTop = top + innerHeight + 24 + mostLines(xLabels) * lineHeight;
  const riskTop = xTitleTop + xTitle.length * lineHeight + 6;
  const riskStep = riskRowHeight + (mostLines(riskNames) - 1) * lineHeight;
  const height =
    riskNames.length > 0 ? riskTop + riskRowHeight + riskNames.length * riskStep - 6 : riskTop - 10;

  const position = (side: Side) =>
    ({ type: plot[side].scale === "log" ? "log" : "linear", domain: domain[side], axis: null }) as const;
  const tickLook = (side: Side, texts: string[][]) => ({
    text: (_: number, index: number) => texts[index]?.join("\n"),
    tickSize: plot[side].categories.length > 0 ? 0 : 4,
    tickPadding: 5,
    lineHeight: 1.2,
    label: null,
    stroke: palette.muted,
    fill: plot[side].categories.length > 0 ? palette.ink : palette.muted,
  });
  const grid = { stroke: palette.grid, strokeOpacity: 1 };
  const svg = observablePlot({
    document,
    width,
    height,
    marginLeft: left,
    marginRight: width - left - innerWidth,
    marginTop: top,
    marginBottom: height - top - innerHeight,
    insetTop: hasTiles ? 0 : 2,
    x: position("x"),
    y: position("y"),
    color: { type: "identity" },
    opacity: { type: "identity" },
    marks: [
      hasTiles ? null : measuredSide(plot) === "x" ? gridX(xTicks, grid) : gridY(yTicks, grid),
      marks({ plot, palette, limits: domain, size: { x: innerWidth, y: innerHeight } }),
      frame({ anchor: "bottom", stroke: palette.muted }),
      rowsHeight ? null : frame({ anchor: "left", stroke: palette.muted }),
      axisX(xTicks, tickLook("x", xLabels)),
      axisY(yTicks, tickLook("y", yLabels)),
    ],
  });

  key.draw(svg);
  const centred = { "text-anchor": "middle" };
  addText(svg, xTitle, left + innerWidth / 2, xTitleTop, centred);
  addText(svg, yTitle, -top - innerHeight / 2, lineHeight / 2, { ...centred, transform: "rotate(-90)" });
  if (riskNames.length > 0) addText(svg, ["Number at risk"], 0, riskTop, { "font-weight": 600 });
  for (const [index, row] of plot.at_risk.entries()) {
    const y = riskTop + riskRowHeight + index * riskStep;
    if (row.name) add(svg, "rect", { y: y - 5, width: 4, height: 10, fill: palette[row.colour] });
    addText(svg, riskNames[index] ?? [], 9, y);
    // Where the counts would touch, only every second or third is given.
    const stride = Math.ceil((row.times.length * (riskCounts + 4)) / (innerWidth + riskCounts));
    for (const [column, time] of row.times.entries()) {
      if (column % stride > 0) continue;
      addText(svg, [numberText(row.counts[column] ?? 0)], svg.scale("x")?.apply(time), y, centred);
    }
  }
  return svg;
}
