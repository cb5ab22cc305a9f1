// From the pitch's axes to three.js's: x stays, height is y, and the pitch's +y is -z.
import { MathUtils, Vector3 } from "three";

/** A camera must see this far. */
export const FARTHEST_M = 900;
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
