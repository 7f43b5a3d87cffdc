import type { ComponentType } from "preact";
import { dataScreen } from "../data/data_screen.tsx";
import { projectsScreen } from "../projects/projects_screen.tsx";
import { benefitScreen } from "../screens/benefit/benefit.tsx";
import { predictScreen } from "../screens/cohort_scores/predict.tsx";
import { validateScreen } from "../screens/cohort_scores/validate.tsx";
import { cutpointsScreen } from "../screens/cutpoints/cutpoints.tsx";
import { markerScreen } from "../screens/marker/marker.tsx";
import { patientScreen } from "../screens/patient/patient.tsx";
import { scoreScreen } from "../screens/score/score.tsx";
import { tableScreen } from "../screens/table/table.tsx";
import { typedModelScreen } from "../screens/typed_model/typed_model.tsx";
import { workshopScreen } from "../screens/workshop/workshop.tsx";

export interface Screen {
  /** What follows the # in the address. */
  id: string;
  title: string;
  /** One sentence, for the home screen and under the title. */
  summary: string;
  /** Tasks are the main offer, and are in the top bar. Tools follow them. */
  place: "task" | "tool";
  /** The analysis whose task it shows, by which examples and saved projects find it. */
  analysis?: string;
  /** The paper that it follows, such as "Williams 2013". */
  source?: string;
  View: ComponentType;
}

/** In the order of the navigation. */
export const screens: Screen[] = [
  tableScreen,
  markerScreen,
  benefitScreen,
  scoreScreen,
  patientScreen,
  cutpointsScreen,
  predictScreen,
  validateScreen,
  typedModelScreen,
  dataScreen,
  projectsScreen,
  workshopScreen,
];
