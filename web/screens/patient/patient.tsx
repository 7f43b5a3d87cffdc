import { useEffect } from "preact/hooks";
import type { Patient } from "../../../wasm/models.ts";
import { PercentList } from "../../forms/percent.tsx";
import { listText } from "../../forms/values.ts";
import { Calculator } from "../../models/calculator.tsx";

import { addModel, replaceModel, saveCalculator, saveModel } from "../../models/library.ts";
import { AboutModel } from "../../models/patient_answer.tsx";
import { blankPatient } from "../../models/patient_fields.tsx";
import { ModelPicker } from "../../models/picker.tsx";
import { Ways } from "../../models/ways.tsx";
import { goTo, route } from "../../shell/route.ts";
import type { Screen } from "../../shell/screens.ts";
import { Button, Group } from "../../ui/controls.tsx";
import { Store, useStore } from "../../ui/store.ts";
import { Wording } from "./wording.tsx";

const patient = blankPatient();

/** `second` is undefined until the user asks for another model. */
const chosen = new Store<{ first: string; second?: string; cutoffs: string[] }>({
  first: "score2",
  cutoffs: [],
});

/** Opens this screen with a model that was made on another. */
export async function scorePatientWith(source: string) {
  chosen.update({ first: (await addModel(source)).source, second: undefined });
  goTo("patient");
}

async function reword(before: string, after: string) {
  await replaceModel(before, after);
  chosen.update(chosen.state.first === before ? { first: after } : { second: after });
}

/** The man in the abstract of the SCORE2 paper. */
function tryExample() {
  chosen.update({ first: "score2", second: undefined });
  const entries = {
    "risk region:high,low,moderate,very_high": "low",
    "sex:F,M": "M",
    "age:years": "50",
    "smoker:0,1": "1",
    "systolic blood pressure:kPa,mmHg": "140",
    "total cholesterol:mg/dL,mmol/L": "5.5",
    "hdl cholesterol:mg/dL,mmol/L": "1.3",
  };
  patient.update({ entries, units: {} });
}

function Models() {
  const { first, second } = useStore(chosen);
  return (
    <div class="stack chosen-models">
      <ModelPicker label="Model" value={first} onChange={(source) => chosen.update({ first: source })} />
      {second === undefined ? (
        <Button icon="plus" onClick={() => chosen.update({ second: "" })}>
          Compare with a second model
        </Button>
      ) : (
        <ModelPicker
          label="Second model"
          blank="None"
          value={second}
          onChange={(source) => chosen.update({ second: source || undefined })}
        />
      )}
    </div>
  );
}

function Cutoffs({ answers, cutoffs_problem: problem }: Patient) {
  const { cutoffs } = useStore(chosen);
  if (answers.length !== 2 || !answers.every(({ card }) => card.gives_risk)) return null;
  return (
    <Group label="Cut-offs" help="The risks at which treatment changes.">
      <PercentList label="Cut-offs" value={cutoffs} onChange={(all) => chosen.update({ cutoffs: all })} />
      {problem && <p class="help wrong">{problem}</p>}
    </Group>
  );
}

function OnePatient() {
  const { first, second, cutoffs } = useStore(chosen);
  const { query } = useStore(route);
  const isBlank = !Object.values(useStore(patient).entries).some(Boolean);
  useEffect(() => {
    if (!query.has("example")) return;
    tryExample();
    location.replace("#patient");
  }, [query]);
  return (
    <>
      <Ways />
      <Calculator
        models={[first, second ?? ""].filter(Boolean)}
        patient={patient}
        cutoffs={listText(cutoffs)}
        before={<Models />}
        after={(all) => <Cutoffs {...all} />}
        footer={({ card }, source) => (
          <>
            {card.name === "score2" && isBlank && (
              <div class="row unprinted">
                <Button onClick={tryExample}>Try an example</Button>
              </div>
            )}
            <AboutModel card={card} />
            {source.startsWith("{") && (
              <Wording key={source} source={source} onChange={(after) => reword(source, after)} />
            )}
            <div class="row unprinted">
              <Button icon="download" onClick={() => saveCalculator({ source, card })}>
                Export calculator
              </Button>
              {source.startsWith("{") && (
                <Button icon="download" onClick={() => saveModel({ source, card })}>
                  Save the model file
                </Button>
              )}
              <p class="help">
                The calculator is one file for your department's site. It holds the model, and no patient.
              </p>
            </div>
          </>
        )}
      />
    </>
  );
}

export const patientScreen: Screen = {
  id: "patient",
  title: "Score a patient",
  summary:
    "Use a published model or your own at the bedside, hand it out as a calculator, or check it on your cohort.",
  place: "task",
  source: "SCORE2, Framingham, R-ISS…",
  View: OnePatient,
};
