// A calculator to hand out is this page's own script, styles, policy and engine, with one model beside them.
import { useEffect } from "preact/hooks";
import type { ModelCard } from "../../wasm/models.ts";
import { Footer } from "../shell/footer.tsx";
import { Button } from "../ui/controls.tsx";
import { saveFile } from "../ui/download.ts";
import { Store } from "../ui/store.ts";
import { useAnswer } from "./answers.ts";
import { Calculator } from "./calculator.tsx";
import { fileStem, type Model, modelHost } from "./library.ts";
import { AboutModel } from "./patient_answer.tsx";
import type { PatientEntries } from "./patient_fields.tsx";

/** Only these are copied, so that neither what is on screen nor an example's rows can go along. */
const headParts = "head > :is(meta, link, style)";
const bodyParts =
  'body > :is(noscript, [id="file:engine.wasm"], [id="file:notices.txt"], script:not([type]))';

function calculatorPage({ source, card }: Model): string {
  const page = document.implementation.createHTMLDocument(card.title);
  const copies = (selector: string) =>
    [...document.querySelectorAll(selector)].map((part) => page.importNode(part, true));
  const model = Object.assign(page.createElement("script"), { type: "application/json", id: "model" });
  // Without a "<", no label can end the block.
  model.textContent = JSON.stringify(source).replaceAll("<", "\\u003c");
  page.documentElement.lang = document.documentElement.lang;
  page.head.prepend(...copies(headParts));
  Object.assign(page.body, { spellcheck: false, translate: false });
  page.body.append(Object.assign(page.createElement("div"), { id: "app" }), model, ...copies(bodyParts));
  return `<!doctype html>\n${page.documentElement.outerHTML}`;
}

export function ExportCalculator({ model }: { model: Model }) {
  const save = () => saveFile(`${fileStem(model.card)}-calculator.html`, calculatorPage(model), "text/html");
  return (
    <Button icon="download" onClick={save}>
      Export calculator
    </Button>
  );
}

/** The model's source, if this page is an exported calculator. */
export function exportedModel(): string | undefined {
  const block = document.querySelector("body > script#model");
  return block ? JSON.parse(block.textContent) : undefined;
}

const patient = new Store<PatientEntries>({ entries: {}, units: {} });

function Heading({ card }: { card: ModelCard }) {
  useEffect(() => {
    document.title = card.title;
  }, [card]);
  return (
    <header class="screen-heading">
      <h1>{card.title}</h1>
      {card.population && <p class="lead">{card.population}</p>}
      <p class="help">What you enter stays on this device, and is forgotten when you close the page.</p>
    </header>
  );
}

export function ExportedCalculator({ source }: { source: string }) {
  const card = useAnswer(modelHost(), "model", { model: source }).answer?.card;
  return (
    <>
      <main class="exported">
        {card && <Heading card={card} />}
        <Calculator
          models={[source]}
          patient={patient}
          footer={(answer) => <AboutModel card={answer.card} open />}
        />
      </main>
      <Footer />
    </>
  );
}
