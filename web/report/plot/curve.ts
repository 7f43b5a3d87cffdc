// The outlines of a curve and its band. They are cut to the frame here, since painting through a clip is slow.
import { area, line } from "d3-shape";
import type { Series } from "../../../wasm/report.ts";
import { isNumber, type Limits, type Scales } from "./axes.ts";

const parts = ["x", "y", "lower", "upper"] as const;
type Part = (typeof parts)[number];
/** In pixels. */
type Point = Record<Part, number>;

function point(value: (part: Part) => number): Point {
  return { x: value("x"), y: value("y"), lower: value("lower"), upper: value("upper") };
}

/** With the corner at which each step rises or falls. */
function withCorners(points: Point[]): Point[] {
  return points.flatMap((to, index) => {
    const from = points[index - 1] ?? to;
    return [point((part) => (part !== "x" && isNumber(to[part]) ? from : to)[part]), to];
  });
}

/** With a point wherever the curve or its band crosses an edge. */
function withCrossings(points: Point[], edges: (part: Part) => Limits): Point[] {
  return points.flatMap((to, index) => {
    const from = points[index - 1] ?? to;
    const crossings = parts
      .flatMap((part) => edges(part).map((edge) => (edge - from[part]) / (to[part] - from[part])))
      .filter((share) => share > 0 && share < 1)
      .sort((a, b) => a - b);
    return [...crossings.map((share) => point((part) => from[part] + share * (to[part] - from[part]))), to];
  });
}

export function curvePaths(series: Series, scales: Scales): { line: string | null; band: string | null } {
  const [across, down] = [scales.x.range(), scales.y.range().reverse()] as [Limits, Limits];
  const edges = (part: Part) => (part === "x" ? across : down);
  const held = (part: Part) => (at: Point) => Math.min(Math.max(at[part], edges(part)[0]), edges(part)[1]);
  const isInside = (at: Point, part: Part) => Math.abs(held(part)(at) - at[part]) < 0.01;

  const given = series.x.map((_, index) =>
    point((part) => scales[part === "x" ? "x" : "y"](series[part][index] ?? Number.NaN)),
  );
  const points = withCrossings(series.mark === "step" ? withCorners(given) : given, edges);
  return {
    line: line(held("x"), held("y"))
      .defined((at) => isInside(at, "x") && isInside(at, "y"))
      .digits(2)(points),
    band: area(held("x"), held("lower"), held("upper"))
      .defined((at) => isInside(at, "x") && isNumber(at.lower) && isNumber(at.upper))
      .digits(2)(points),
  };
}
