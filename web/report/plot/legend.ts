// The key above a plot. It is inside the SVG, so that a saved figure is complete.
import type { Plot, Series } from "../../../wasm/report.ts";
import { add, addText, type Canvas, lineHeight, widest, wrap } from "./canvas.ts";
import { addPoint, deepestTile, lineLook } from "./marks.ts";
import type { Palette } from "./palette.ts";

const swatchWidth = 24;

interface Entry {
  name: string;
  drawSwatch(group: Element): void;
}

function addPatch(group: Element, fill: string, opacity: number) {
  add(group, "rect", {
    x: 6,
    y: -6,
    width: swatchWidth - 6,
    height: 12,
    rx: 2,
    fill,
    "fill-opacity": opacity,
  });
}

function addSwatch(group: Element, series: Series, palette: Palette) {
  const { mark, colour } = series;
  const isFaint = mark === "spread" || (mark === "flow" && colour === "neutral");
  if (mark === "points") addPoint(group, colour, palette, swatchWidth / 2, 0, 4.5);
  else if (["line", "step", "reference"].includes(mark))
    add(group, "line", { x2: swatchWidth, ...lineLook(series, palette) });
  else addPatch(group, palette[colour], isFaint ? 0.25 : 0.8);
}

function entries(plot: Plot, palette: Palette): Entry[] {
  const signs = [
    { name: `${plot.value_label}: above zero`, fill: palette.gain },
    { name: "Below zero", fill: palette.loss },
  ];
  const tiles = plot.series.some((series) => series.mark === "tiles") ? signs : [];
  const named = plot.series.filter((series) => series.name && series.mark !== "tiles");
  return [
    ...tiles.map(({ name, fill }) => ({
      name,
      drawSwatch: (group: Element) => addPatch(group, fill, deepestTile),
    })),
    ...[...new Set(named.map((series) => series.name))].map((name) => {
      const all = named.filter((series) => series.name === name);
      const shown = all.length > 1 ? all.filter((series) => series.mark !== "spread") : all;
      const drawSwatch = (group: Element) => {
        for (const series of shown) addSwatch(group, series, palette);
      };
      return { name, drawSwatch };
    }),
  ];
}

/** Lays the entries out in rows, starting at `left`. */
export function legend(plot: Plot, { palette, width }: Canvas, left: number) {
  let [x, y, height] = [left, 0, 0];
  const placed = entries(plot, palette).map((entry) => {
    const lines = wrap(entry.name, width - left - swatchWidth - 8);
    const length = swatchWidth + 6 + widest(lines);
    if (x > left && x + length > width) [x, y] = [left, height];
    const place = { x, y: y + lineHeight / 2 };
    x += length + 12;
    height = Math.max(height, y + lines.length * lineHeight + 4);
    return { ...entry, ...place, lines };
  });
  const draw = (svg: Element) => {
    for (const entry of placed) {
      const group = add(svg, "g", { transform: `translate(${entry.x} ${entry.y})` });
      entry.drawSwatch(group);
      addText(group, entry.lines, swatchWidth + 6, 0);
    }
  };
  return { height, draw };
}
