// Each kind of series (core/report/plot.hpp) as Observable Plot's marks.
import { areaY, dot, line, link, type Markish, rect, ruleX, ruleY, text } from "@observablehq/plot";
import type { Colour, Plot, Series } from "../../../wasm/report.ts";
import { edges, isNumber, type Limits, measuredSide, type Side } from "./axes.ts";
import { lineWidth, type Palette } from "./palette.ts";

export interface Frame {
  plot: Plot;
  palette: Palette;
  limits: Record<Side, Limits>;
  /** In pixels, without the margins. */
  size: Record<Side, number>;
}

export const referenceDashes = "3 4";
/** Tiles stay pale enough for the text on them. */
export const deepestTile = 0.62;

export function pointSymbol(colour: Colour) {
  return colour === "old_model" ? "square" : "circle";
}

function largestTile(series: Series): number {
  return series.value.reduce((most: number, value) => Math.max(most, Math.abs(value ?? 0)), 0);
}

/** Series of points or bars that meet in one category stand side by side: this one's offset and width. */
function lane(plot: Plot, series: Series, across: Side) {
  const rivals = plot.series.filter(
    (other) => other.mark === series.mark && other[across].some((at) => series[across].includes(at)),
  );
  const count = Math.max(rivals.length, 1);
  const width = (series.mark === "bars" ? 0.76 : 0.5) / count;
  const shares = series.mark === "bars" || plot[across].categories.length > 0;
  return { width, offset: shares ? (rivals.indexOf(series) - (count - 1) / 2) * width : 0 };
}

function curve(series: Series, { palette }: Frame): Markish {
  const { x, y, lower, upper, colour } = series;
  const shared = { x, curve: series.mark === "step" ? "step-after" : "linear", clip: true } as const;
  return [
    lower.length > 0 &&
      areaY(x, { ...shared, y1: lower, y2: upper, fill: palette[colour], fillOpacity: 0.14 }),
    line(x, {
      ...shared,
      y,
      stroke: palette[colour],
      strokeWidth: lineWidth(colour),
    }),
  ].filter((mark) => mark !== false);
}

function pointsOrBars(series: Series, { plot, palette, limits }: Frame): Markish {
  const along = measuredSide(plot);
  const across = along === "x" ? "y" : "x";
  const { offset, width } = lane(plot, series, across);
  const stretches = edges(series[across]);
  const shifted = (share: number) =>
    stretches.map(([from, to], index) => {
      const room = plot[across].categories.length > 0 ? 1 : to - from;
      return (series[across][index] ?? Number.NaN) + share * room;
    });
  const centres = shifted(offset);
  const colour = palette[series.colour];
  const isBar = series.mark === "bars";
  const intervals =
    series.lower.length === 0
      ? null
      : link(centres, {
          [across]: centres,
          [`${along}1`]: series.lower,
          [`${along}2`]: series.upper,
          stroke: isBar ? palette.ink : colour,
          strokeWidth: 1.4,
          strokeOpacity: 0.8,
          clip: true,
        });
  if (isBar) {
    const base = plot[along].scale === "log" ? 1 : 0;
    const bars = rect(centres, {
      [`${across}1`]: shifted(offset - width / 2),
      [`${across}2`]: shifted(offset + width / 2),
      [`${along}1`]: centres.map(() => base),
      [`${along}2`]: series[along],
      fill: colour,
      fillOpacity: 0.85,
      clip: true,
    });
    return [bars, intervals];
  }
  // Clipping would halve a point that lies on a limit.
  const isInside = (side: Side, index: number) => {
    const at = series[side][index] ?? Number.NaN;
    return at >= Math.min(...limits[side]) && at <= Math.max(...limits[side]);
  };
  const points = dot(centres, {
    [across]: centres,
    [along]: series[along],
    filter: (_, index) => isInside("x", index) && isInside("y", index),
    symbol: pointSymbol(series.colour),
    r: centres.length > 40 ? 2.5 : 4,
    fill: colour,
    stroke: palette.surface,
    strokeWidth: 1,
  });
  return [intervals, points];
}

function spread(series: Series, { plot, palette, limits }: Frame): Markish {
  const shares = plot.series.flatMap((other) => (other.mark === "spread" ? other.y.filter(isNumber) : []));
  const [low, high] = limits.y;
  const level = (share: number | null) => {
    const part = (0.14 * (share ?? 0)) / Math.max(...shares);
    return plot.y.scale === "log" ? low * (high / low) ** part : low + (high - low) * part;
  };
  return rect(edges(series.x), {
    x1: ([from]) => from,
    x2: ([, to]) => to,
    y1: () => low,
    y2: series.y.map(level),
    fill: palette[series.colour],
    fillOpacity: 0.3,
    insetRight: 0.5,
    clip: true,
  });
}

function reference({ x, y, colour }: Series, { palette }: Frame): Markish {
  const look = { stroke: palette[colour], strokeWidth: 1.1, strokeDasharray: referenceDashes, clip: true };
  if (y.length === 0) return ruleX(x, look);
  return x.length === 0 ? ruleY(y, look) : line(x, { x, y, ...look });
}

function tiles(series: Series, { palette, size }: Frame): Markish {
  const { x, y, value } = series;
  const [columns, rows] = [edges(x), edges(y)];
  const largest = largestTile(series) || 1;
  const cells = rect(value, {
    filter: isNumber,
    x1: columns.map(([from]) => from),
    x2: columns.map(([, to]) => to),
    y1: rows.map(([from]) => from),
    y2: rows.map(([, to]) => to),
    fill: (amount) => (amount < 0 ? palette.loss : palette.gain),
    fillOpacity: (amount) => (deepestTile * Math.abs(amount)) / largest,
    inset: 0.5,
    clip: true,
  });
  const hasRoom = size.x / new Set(x).size >= 28 && size.y / new Set(y).size >= 15;
  const decimals = Math.max(0, 1 - Math.floor(Math.log10(largest)));
  const label = (amount: number | null) =>
    (amount ?? 0)
      .toFixed(decimals)
      .replace(/^-(?=[0.]+$)/, "")
      .replace("-", "−");
  return [cells, hasRoom ? text(value, { filter: isNumber, x, y, text: label, fontSize: 12 }) : null];
}

const drawers = {
  tiles,
  spread,
  bars: pointsOrBars,
  reference,
  line: curve,
  step: curve,
  points: pointsOrBars,
};

/** The marks of all series, with the broad ones underneath. */
export function marks(frame: Frame): Markish[] {
  return Object.entries(drawers).flatMap(([mark, draw]) =>
    frame.plot.series.filter((series) => series.mark === mark).map((series) => draw(series, frame)),
  );
}
