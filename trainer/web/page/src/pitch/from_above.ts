// The play around the rider, from above, with what he is looking at and one player pointed out.
import type { Frame, FramePlayer, ReportPoint } from "../../messages.generated";
import { disc, KITS, OUTLINE } from "../situations/draw_match";
import { drawPitch } from "./draw_pitch";

/** Either side of the nose, as the coach has it. */
export const SEEN_DEG = 50;

const BEYOND_THE_LINES = "#17492f";
const MARK = "#fff45c";
const PLAYER = { radiusM: 0.6, leastPx: 7 };
const NUMBERED_FROM_PX = 9;
const ROOM_FOR_NUMBERS_PX = 200; // a lesson names players by their shirts

export interface Framing {
  /** The pitch's direction that points up the picture. */
  upDeg: number;
  /** From the rider, who is in the middle, to the nearest edge. */
  reachM: number;
  marked: number | null;
}

type Pen = CanvasRenderingContext2D;

export function drawFromAbove(canvas: HTMLCanvasElement, frame: Frame, framing: Framing): void {
  const pen = canvas.getContext("2d");
  const you = frame.players.find(({ id }) => id === frame.you);
  const { clientWidth: width, clientHeight: height } = canvas;
  if (!pen || !you) return;
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.fillStyle = BEYOND_THE_LINES;
  pen.fillRect(0, 0, width, height);

  const pixelsPerM = Math.min(width, height) / 2 / framing.reachM;
  const toPixels = new DOMMatrix()
    .translate(width / 2, height / 2)
    .scale(pixelsPerM, -pixelsPerM)
    .rotate(90 - framing.upDeg)
    .translate(-you.x_m, -you.y_m);
  pen.save();
  pen.setTransform(pen.getTransform().multiply(toPixels));
  drawPitch(pen, frame.pitch);
  drawViewCone(pen, you, Math.hypot(width, height) / pixelsPerM);
  pen.restore();

  const at = ({ x_m, y_m }: ReportPoint) => toPixels.transformPoint({ x: x_m, y: y_m });
  const leastPx = Math.min(width, height) < ROOM_FOR_NUMBERS_PX ? PLAYER.leastPx : NUMBERED_FROM_PX;
  const radius = Math.max(leastPx, PLAYER.radiusM * pixelsPerM);
  const marked = frame.players.find(({ id }) => id === framing.marked);
  if (marked) disc(pen, at(marked).x, at(marked).y, radius * 1.8, `${MARK}55`, MARK, 3);
  for (const player of frame.players) drawPlayer(pen, at(player), radius, player, player === you);
  disc(pen, at(frame.ball).x, at(frame.ball).y, radius * 0.55, "#fff", OUTLINE);
}

function drawViewCone(pen: Pen, you: FramePlayer, lengthM: number): void {
  const edgeRad = (side: number) => ((you.gaze_deg + side * SEEN_DEG) * Math.PI) / 180;
  pen.beginPath();
  pen.moveTo(you.x_m, you.y_m);
  pen.arc(you.x_m, you.y_m, lengthM, edgeRad(-1), edgeRad(1));
  pen.fillStyle = "#ffffff38";
  pen.fill();
}

function drawPlayer(pen: Pen, { x, y }: DOMPoint, radius: number, player: FramePlayer, isYou: boolean): void {
  const { shirt, ink } = KITS[player.team];
  disc(pen, x, y, radius, shirt, isYou ? "#fff" : OUTLINE, isYou ? 3 : 1);
  if (radius < NUMBERED_FROM_PX) return;
  pen.font = `700 ${Math.round(1.2 * radius)}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillStyle = ink;
  pen.fillText(String(player.number), x, y + 0.5);
}
