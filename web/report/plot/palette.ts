import type { Colour } from "../../../wasm/report.ts";

export type Palette = Record<
  Colour | "ink" | "muted" | "grid" | "surface" | "gain" | "loss" | "font",
  string
>;

/** The groups follow Okabe and Ito (2008), which stays distinct under colour blindness. For white paper. */
export const paperPalette: Palette = {
  neutral: "#66737a",
  old_model: "#cf7619",
  new_model: "#0b6f7d",
  group_1: "#0072b2",
  group_2: "#009e73",
  group_3: "#c28500",
  group_4: "#c7430b",
  group_5: "#a8508f",
  group_6: "#30383c",
  gain: "#1590a0",
  loss: "#dd7a1c",
  ink: "#1b2529",
  muted: "#56636a",
  grid: "#e8e7e2",
  surface: "#ffffff",
  font: "Helvetica, Arial, sans-serif",
};

const onDark = {
  neutral: "#9aa8af",
  old_model: "#f0a35a",
  new_model: "#58c4d1",
  group_1: "#56b4e9",
  group_2: "#3fc79f",
  group_3: "#e9c046",
  group_4: "#f5834f",
  group_5: "#dc93c4",
  group_6: "#d5dcdf",
};

/** Follows the page's theme without being drawn again. */
export const screenPalette: Palette = {
  ...paperPalette,
  ...Object.fromEntries(Object.keys(onDark).map((role) => [role, `var(--plot-${role})`])),
  ink: "var(--ink)",
  muted: "var(--muted)",
  grid: "var(--rule)",
  surface: "var(--surface)",
  font: "var(--sans)",
};

/** The CSS variables that `screenPalette` needs around it. */
export const screenColours = Object.fromEntries(
  Object.entries(onDark).map(([role, dark]) => [
    `--plot-${role}`,
    `light-dark(${paperPalette[role as Colour]}, ${dark})`,
  ]),
);
