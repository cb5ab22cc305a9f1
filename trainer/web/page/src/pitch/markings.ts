import type { Pitch } from "../../messages.generated";
import MARKINGS from "./markings.json";

export type Markings = (typeof MARKINGS)["11v11"];

export const FULL_PITCH: Markings = MARKINGS["11v11"];

/** A frame gives only the size of the pitch. The rest is the nearest format's, as its goals are. */
export function markingsOf({ length_m, width_m }: Pitch): Markings {
  const off = (markings: Markings) => Math.abs(markings.length_m - length_m);
  return { ...Object.values(MARKINGS).reduce((a, b) => (off(b) < off(a) ? b : a)), length_m, width_m };
}
