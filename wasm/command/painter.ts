// Plots as PNG files without a browser, for Word.
import { readFile } from "node:fs/promises";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import type { Painter } from "../../web/export/word.ts";
import { drawPlot } from "../../web/report/plot/draw.ts";
import { density } from "../../web/report/plot/files.ts";
import { builtFile } from "./node_hosts.ts";

export async function startPainter(document: Document): Promise<Painter> {
  await initWasm(readFile(builtFile("index_bg.wasm")));
  // Arimo is as wide as Helvetica, for which plots are laid out.
  const fonts = ["Arimo_400Regular.ttf", "Arimo_700Bold.ttf"].map((name) => readFile(builtFile(name)));
  const font = { fontBuffers: await Promise.all(fonts), sansSerifFamily: "Arimo" };
  return async (plot) => {
    const svg = drawPlot(document, plot);
    svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
    // It would hold the title, and linkedom leaves "<" and "&" in an attribute unescaped, which XML forbids.
    svg.removeAttribute("aria-label");
    const options = { font, background: "white", fitTo: { mode: "zoom", value: density } } as const;
    return new Resvg(svg.outerHTML, options).render().asPng();
  };
}
