// A plot as a file, for white paper whatever the page's theme. Needs a browser.
import type { Plot } from "../../../wasm/report.ts";
import { drawPlot } from "./draw.ts";

/** Three pixels to the unit gives about 300 dots an inch at a journal's column widths. */
const density = 3;

export function plotSvg(plot: Plot): Blob {
  const markup = new XMLSerializer().serializeToString(drawPlot(document, plot));
  // XML allows no control characters, which a name from a file may hold.
  return new Blob([markup.replace(/\p{Cc}/gu, " ")], { type: "image/svg+xml" });
}

export async function plotPng(plot: Plot, pixelWidth?: number): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(plotSvg(plot));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const zoom = pixelWidth ? pixelWidth / image.width : density;
  const canvas = new OffscreenCanvas(Math.round(zoom * image.width), Math.round(zoom * image.height));
  // Its pixels are only read back, so it is painted in memory rather than on the graphics card.
  const context = canvas.getContext("2d", { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
