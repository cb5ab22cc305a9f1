// Receptions are drawn attacking up the page, so that the rider's left is the reader's left.
import type { Reception, ReportPoint } from "../../messages.generated";

/** Metres right of and below `origin`, as SVG has them. */
export function placed(reception: Reception, spot: ReportPoint, origin: ReportPoint = { x_m: 0, y_m: 0 }) {
  const metres = metresBetween(origin, spot);
  return towards(reception, bearingDeg(origin, spot), metres);
}

export function towards(reception: Reception, pitchDeg: number, length: number) {
  const leftRad = ((pitchDeg - reception.attack_deg) * Math.PI) / 180;
  return { x: -length * Math.sin(leftRad), y: -length * Math.cos(leftRad) };
}

export function metresBetween(from: ReportPoint, to: ReportPoint): number {
  return Math.hypot(to.x_m - from.x_m, to.y_m - from.y_m);
}

export function bearingDeg(from: ReportPoint, to: ReportPoint): number {
  return (Math.atan2(to.y_m - from.y_m, to.x_m - from.x_m) * 180) / Math.PI;
}

/** From -180 to 180. */
export function leftOfDeg(forwardDeg: number, angleDeg: number): number {
  const turnDeg = angleDeg - forwardDeg;
  return turnDeg - 360 * Math.round(turnDeg / 360);
}
