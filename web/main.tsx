import "./styles.css";
import { render } from "preact";
import { loadEngine } from "./engine/engine.ts";
import { ExportedCalculator, exportedModel } from "./models/exported.tsx";
import { App } from "./shell/app.tsx";

const holder = document.getElementById("app") as HTMLElement;
const model = exportedModel();

loadEngine().then(
  () => render(model ? <ExportedCalculator source={model} /> : <App />, holder),
  (error) => {
    holder.textContent = `Restrata could not start (${error}). It needs a recent Chrome, Edge, Firefox or Safari.`;
  },
);
