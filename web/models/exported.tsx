// All that an exported calculator shows.
import { useAnswer } from "../engine/answers.ts";
import { Footer } from "../shell/footer.tsx";
import { Calculator } from "./calculator.tsx";
import { modelHost } from "./library.ts";
import { AboutModel } from "./patient_answer.tsx";
import { blankPatient } from "./patient_fields.tsx";

const patient = blankPatient();

export function ExportedCalculator({ source }: { source: string }) {
  const card = useAnswer(modelHost(), "model", { model: source }).answer?.card;
  return (
    <>
      <main class="exported">
        {card && (
          <header class="screen-heading">
            <h1>{card.title}</h1>
            {card.population && <p class="lead">{card.population}</p>}
            <p class="help">What you enter stays on this device, and is forgotten when you close the page.</p>
          </header>
        )}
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
