// The players and the ball, larger than life so that a phone shows them at a glance.
import type { Frame, FramePlayer } from "../../messages.generated";
import { drawPitch } from "../pitch/draw_pitch";
import type { HighView } from "./high_view";

export const OUTLINE = "#0d1217";
export const PLAYER_M = 1.1;
export const BALL_M = 0.55;
export const KITS = { home: { shirt: "#1f6feb", ink: "#fff" }, away: { shirt: "#ff9f1c", ink: "#1a1200" } };
const BEYOND_THE_LINES = "#17492f";

type Pen = CanvasRenderingContext2D;

export function drawGrass(pen: Pen, view: HighView, frame: Frame): void {
  pen.fillStyle = BEYOND_THE_LINES;
  pen.fillRect(0, 0, pen.canvas.clientWidth, pen.canvas.clientHeight);
  pen.save();
  pen.transform(...view.matrix);
  drawPitch(pen, frame.pitch);
  pen.restore();
}

export function drawPlayers(pen: Pen, view: HighView, frame: Frame): void {
  const unit = view.pixelsPerM;
  pen.font = `700 ${Math.round(1.25 * unit)}px system-ui, sans-serif`;
  for (const player of frame.players) if (player.id !== frame.you) drawPlayer(pen, view, player, false);
  const you = frame.players.find(({ id }) => id === frame.you);
  if (you) drawPlayer(pen, view, you, true);

  const [x, y] = view.toPixels([frame.ball.x_m, frame.ball.y_m]);
  disc(pen, x, y, BALL_M * unit, "#0006");
  disc(pen, x, y - liftPx(view, frame.ball.z_m), BALL_M * unit, "#fff", OUTLINE);
}

/** A ball in the air is drawn above its shadow. */
export function liftPx(view: HighView, heightM: number): number {
  return heightM * view.pixelsPerM * 0.6;
}

function drawPlayer(pen: Pen, view: HighView, player: FramePlayer, isYou: boolean): void {
  const { shirt, ink } = KITS[player.team];
  const radius = PLAYER_M * view.pixelsPerM;
  const facingRad = (player.facing_deg * Math.PI) / 180;
  const [x, y] = view.toPixels([player.x_m, player.y_m]);
  const reach = (turnRad: number, metres: number) =>
    view.toPixels([
      player.x_m + metres * Math.cos(facingRad + turnRad),
      player.y_m + metres * Math.sin(facingRad + turnRad),
    ]);
  if (isYou) disc(pen, x, y, radius * 1.75, "#ffffff38", "#fff", 2.5);
  pen.beginPath();
  for (const corner of [reach(0.8, PLAYER_M), reach(0, 1.65 * PLAYER_M), reach(-0.8, PLAYER_M)])
    pen.lineTo(...corner);
  pen.fillStyle = shirt;
  pen.fill();
  disc(pen, x, y, radius, shirt, isYou || player.team === "home" ? "#fff" : OUTLINE, 1);
  pen.fillStyle = ink;
  pen.fillText(String(player.number), x, y + 0.5);
}

export function disc(
  pen: Pen,
  x: number,
  y: number,
  radius: number,
  fill: string,
  edge?: string,
  edgePx = 1.5,
) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = fill;
  pen.fill();
  if (!edge) return;
  pen.strokeStyle = edge;
  pen.lineWidth = edgePx;
  pen.stroke();
}
