// A predictor's plot with its controls. The score is built again after each change.

import type { Plot } from "../../../wasm/report.ts";
import { tidy } from "../../forms/values.ts";
import { LivePlot } from "../../report/live_plot.tsx";
import type { Limits, Scales } from "../../report/plot/axes.ts";
import { add } from "../../report/plot/canvas.ts";
import type { DrawnPlot } from "../../report/plot/draw.ts";
import { useTask } from "../../tasks/task.ts";
import { Button } from "../../ui/controls.tsx";
import { lastScore } from "./details.ts";
import { ShapeChoice, setShape, shapeOf } from "./shape_choice.tsx";

/** For a pointer only: the same threshold can be typed below the plot. */
function addHandle(svg: DrawnPlot, threshold: number, onDropped: (threshold: string) => void) {
  const { x, y } = svg.scales as Scales;
  const [[low, high], [bottom, top]] = [x.domain(), y.range()] as [Limits, Limits];
  const step = 10 ** Math.floor(Math.log10((high - low) / 25));
  const within = (value: number) => Math.min(Math.max(value, low), high);

  const handle = add(svg, "g", { class: "threshold-handle" }) as SVGGElement;
  add(handle, "rect", { x: -14, y: top, width: 28, height: bottom - top, fill: "transparent" });
  add(handle, "line", { y1: top, y2: bottom });
  add(handle, "rect", { x: -22, y: top, width: 44, height: 20, rx: 10, class: "knob" });
  const label = add(handle, "text", { y: top + 14.5, "text-anchor": "middle" });
  let value = tidy(threshold);
  const place = () => {
    handle.setAttribute("transform", `translate(${x(within(Number(value)))})`);
    label.textContent = value;
  };
  place();

  handle.onpointerdown = (event) => handle.setPointerCapture(event.pointerId);
  handle.onpointermove = (event) => {
    if (!handle.hasPointerCapture(event.pointerId)) return;
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM()?.inverse());
    value = tidy(step * Math.round(within(x.invert(point.x)) / step));
    place();
  };
  handle.onpointerup = () => value !== tidy(threshold) && onDropped(value);
}

/** Any plot of the report; those of shapes get controls. */
export function ScorePlot({ plot }: { plot: Plot }) {
  const task = useTask("develop");
  const { details, column: columnOf } = lastScore(task);
  const hints = details?.shapes[plot.id];
  if (!hints) return <LivePlot plot={plot} />;

  const column = columnOf(hints.candidate);
  const { threshold } = hints;
  function drop(dropped: string) {
    const { kind, hasThreshold } = shapeOf(task, column);
    setShape(task, column, hasThreshold ? kind : "plateau", dropped);
    task.run();
  }
  function submit(event: Event) {
    event.preventDefault();
    task.run();
  }
  return (
    <div class="shape-plot">
      <LivePlot plot={plot} onDrawn={(svg) => threshold !== null && addHandle(svg, threshold, drop)} />
      <form class="field stack" aria-label={`Change the shape of ${plot.title}`} onSubmit={submit}>
        <ShapeChoice task={task} column={column} hints={hints} onChosen={() => task.run()} />
        {shapeOf(task, column).hasThreshold && (
          <div class="row">
            <Button small type="submit">
              Apply
            </Button>
            <p class="help">Or drag the line in the plot.</p>
          </div>
        )}
      </form>
    </div>
  );
}
