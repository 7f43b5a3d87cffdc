import { Store } from "../../ui/store.ts";
import type { Lesson } from "./lessons.ts";

/** Where the reader is, and the lesson whose example they have gone to look at. */
export const workshop = new Store<{ position: number; away?: Lesson }>({ position: 0 });
