// The grass and its markings. The pen draws in pitch metres, with +y up the screen.
import type { Pitch } from "../../messages.generated";
import { type Markings, markingsOf } from "./markings";

export const SURROUND_M = 4;

const STRIPES = 14;
const GOAL_DEPTH_M = 2;

export function drawPitch(pen: CanvasRenderingContext2D, pitch: Pitch): void {
  const [endX, sideY] = [pitch.length_m / 2, pitch.width_m / 2];
  const stripeM = pitch.length_m / STRIPES;
  pen.fillStyle = "#1d5c3a";
  pen.fillRect(-endX, -sideY, pitch.length_m, pitch.width_m);
  pen.fillStyle = "#216641";
  for (let stripe = 0; stripe < STRIPES; stripe += 2) {
    pen.fillRect(-endX + stripe * stripeM, -sideY, stripeM, pitch.width_m);
  }

  const markings = markingsOf(pitch);
  pen.strokeStyle = "#b9d6c4";
  pen.lineWidth = 0.16;
  pen.strokeRect(-endX, -sideY, pitch.length_m, pitch.width_m);
  pen.beginPath();
  pen.moveTo(0, -sideY);
  pen.lineTo(0, sideY);
  pen.stroke();
  arc(pen, 0, 0, markings.restart_distance_m);
  arc(pen, 0, 0, 0.12);
  for (const end of [1, -1]) {
    pen.save();
    pen.scale(end, 1);
    pen.translate(-endX, 0);
    drawEnd(pen, sideY, markings);
    pen.restore();
  }
}

/** From the middle of the goal line, with +x into the pitch. */
function drawEnd(pen: CanvasRenderingContext2D, sideY: number, markings: Markings): void {
  const { box_depth_m: boxM, goal_area_depth_m: areaM, goal_width_m: goalM } = markings;
  const { penalty_spot_m: spotM, restart_distance_m: radiusM } = markings;
  pen.strokeRect(0, -markings.box_width_m / 2, boxM, markings.box_width_m);
  pen.strokeRect(0, -goalM / 2 - areaM, areaM, goalM + 2 * areaM);
  arc(pen, spotM, 0, 0.12);
  const outsideBox = Math.acos((boxM - spotM) / radiusM);
  arc(pen, spotM, 0, radiusM, -outsideBox, outsideBox);
  arc(pen, 0, -sideY, 1, 0, Math.PI / 2);
  arc(pen, 0, sideY, 1, -Math.PI / 2, 0);
  pen.fillStyle = "#ffffff30";
  pen.fillRect(-GOAL_DEPTH_M, -goalM / 2, GOAL_DEPTH_M, goalM);
  pen.strokeStyle = "#fff";
  pen.strokeRect(-GOAL_DEPTH_M, -goalM / 2, GOAL_DEPTH_M, goalM);
}

function arc(
  pen: CanvasRenderingContext2D,
  x: number,
  y: number,
  radius: number,
  from = 0,
  to = 2 * Math.PI,
) {
  pen.beginPath();
  pen.arc(x, y, radius, from, to);
  pen.stroke();
}
