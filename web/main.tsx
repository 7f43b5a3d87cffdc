import "./styles.css";
import { render } from "preact";
import { loadEngine } from "./engine/engine.ts";
import { App } from "./shell/app.tsx";

const holder = document.getElementById("app") as HTMLElement;

loadEngine().then(
  () => render(<App />, holder),
  (error) => {
    holder.textContent = `Restrata could not start (${error}). It needs a recent Chrome, Edge, Firefox or Safari.`;
  },
);
