/** The same angle, between -180 and 180. */
export function wrapDeg(degrees: number): number {
  return degrees - 360 * Math.round(degrees / 360);
}
