// From the pitch's axes to three.js's: x stays, height is y, and the pitch's +y is -z.
import { MathUtils, Vector3 } from "three";
import type { Pitch } from "../../messages.generated";
import MARKINGS from "../pitch/markings.json";

export type Markings = (typeof MARKINGS)["11v11"];

export const FULL_PITCH: Markings = MARKINGS["11v11"];
/** Towards the sun. */
export const SUN = new Vector3(-0.35, 0.82, 0.45).normalize();

export function spot(xM: number, yM: number, heightM = 0): Vector3 {
  return new Vector3(xM, heightM, -yM);
}

/** The level unit vector at an angle from +x. */
export function heading(degrees: number): Vector3 {
  const angle = MathUtils.degToRad(degrees);
  return spot(Math.cos(angle), Math.sin(angle));
}

/** A frame gives only the size of the pitch. */
export function markingsOf({ length_m, width_m }: Pitch): Markings {
  const known = Object.values(MARKINGS).find((markings) => markings.length_m === length_m);
  return { ...(known ?? FULL_PITCH), length_m, width_m };
}
