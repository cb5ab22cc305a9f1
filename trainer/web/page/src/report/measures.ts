// What Picture and Choice are called, and how their figures are written.
import type { Measure, Reading } from "../../messages.generated";
import { counted } from "./habits";

export type MeasureId = keyof Reading;

interface Wording {
  name: string;
  meaning: string;
  sample: string;
  /** What the rider can do to have it measured. */
  needs: string;
}

export const MEASURES: Record<MeasureId, Wording> = {
  picture: {
    name: "Picture",
    meaning: "What you knew of the players around you",
    sample: "question",
    needs: "It needs more questions, which come as passes reach you.",
  },
  choice: {
    name: "Choice",
    meaning: "Your touches and passes, against the others that were on",
    sample: "choice",
    needs: "Turn, set or pass yourself more often. What the AI plays is not rated.",
  },
};
export const MEASURE_IDS = Object.keys(MEASURES) as MeasureId[];

export function evidence(id: MeasureId, { low, high, samples }: Measure): string {
  const count = counted(samples, MEASURES[id].sample);
  return low === null || high === null ? count : `95% interval ${low} to ${high} · ${count}`;
}
