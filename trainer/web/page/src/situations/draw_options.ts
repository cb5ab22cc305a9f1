// Each choice on the grass: its arrow, its ghost and its word.
import type { Frame } from "../../messages.generated";
import { type Asked, MARKS, type Option, type Point } from "./asked";
import { BALL_M, disc, KITS, liftPx, OUTLINE, PLAYER_M } from "./draw_match";
import type { HighView } from "./high_view";

const GHOST_SAMPLES_PER_S = 5;
const GHOST_WITHIN = 0.6; // of the time to answer, so that it has been seen whole before the thumb must move
const GHOST_REST = 0.3; // it stays this much longer where it ended
const GHOST_MOST_SPEED = 4; // with less time, it shows only the start
const LEAST_ARROW_M = 4.5;
const TRAIL_S = [0.24, 0.18, 0.12, 0.06];

type Pen = CanvasRenderingContext2D;

/** Longest first, so that none hides a shorter. Once it is graded, only yours and the best are left. */
export function optionsShown({ options, answer }: Asked): Option[] {
  const lengthM = ({ start, end }: Option) => Math.hypot(end[0] - start[0], end[1] - start[1]);
  return options
    .filter(({ word }) => !answer || word === answer.word || answer.grades[word] === "best")
    .sort((one, other) => lengthM(other) - lengthM(one));
}

export function drawArrow(pen: Pen, view: HighView, option: Option): void {
  const { from, length, angle } = arrowInPixels(view, option);
  const [half, head] = [0.28 * view.pixelsPerM, 1.9 * view.pixelsPerM];
  pen.save();
  pen.translate(...from);
  pen.rotate(angle);
  pen.beginPath();
  const side = [
    [0, half],
    [length - head, half],
    [length - head, head / 2],
  ] as const;
  for (const [forward, aside] of side) pen.lineTo(forward, aside);
  pen.lineTo(length, 0);
  for (const [forward, aside] of [...side].reverse()) pen.lineTo(forward, -aside);
  pen.closePath();
  pen.strokeStyle = OUTLINE;
  pen.lineWidth = 2;
  pen.stroke();
  pen.fillStyle = option.colour;
  pen.fill();
  disc(pen, 0, 0, 2 * half, OUTLINE, "#fff"); // where the ball will reach you
  pen.restore();
}

/** The arrows start where the ball will reach you, so this joins you to them. */
export function drawRun(pen: Pen, view: HighView, frame: Frame, to: Point): void {
  const you = frame.players.find(({ id }) => id === frame.you);
  if (!you) return;
  pen.beginPath();
  pen.moveTo(...view.toPixels(to));
  pen.lineTo(...view.toPixels([you.x_m, you.y_m]));
  pen.strokeStyle = "#fff";
  pen.lineWidth = 2;
  pen.setLineDash([3, 5]);
  pen.stroke();
  pen.setLineDash([]);
}

/** How many seconds into their futures the ghosts are. They loop, all together. */
export function ghostsAtS({ options, seconds, shownAtMs }: Asked, nowMs: number): number {
  const lifeS = Math.max(1, ...options.map(({ ball }) => ball.length - 1)) / GHOST_SAMPLES_PER_S;
  const runS = Math.min(lifeS, seconds * GHOST_WITHIN);
  const share = Math.min(1, (Math.max(0, nowMs - shownAtMs) / 1000 / runS) % (1 + GHOST_REST));
  return share * Math.min(lifeS, runS * GHOST_MOST_SPEED);
}

export function drawGhost(pen: Pen, view: HighView, frame: Frame, option: Option, atS: number): void {
  for (const [id, path] of option.players) {
    const team = frame.players.find((player) => player.id === id)?.team;
    const at = along(path, atS);
    if (!(at && team)) continue;
    const radius = 0.85 * PLAYER_M * view.pixelsPerM;
    disc(pen, ...view.toPixels(at), radius, `${KITS[team].shirt}70`, `${option.colour}b0`);
  }
  for (const behind of [...TRAIL_S, 0]) {
    const at = along(option.ball, Math.max(0, atS - behind));
    if (!at) continue;
    const [x, y] = view.toPixels(at);
    const radius = BALL_M * view.pixelsPerM * (1 - 2 * behind);
    const fill = behind ? `${option.colour}70` : option.colour;
    disc(pen, x, y - liftPx(view, at[2] ?? 0), radius, fill, behind ? undefined : OUTLINE);
  }
}

/** Each just past its arrow's point, inside the picture and clear of the others. */
export function drawWords(pen: Pen, view: HighView, asked: Asked): void {
  const height = Math.max(20, 2.2 * view.pixelsPerM);
  const placed: { x: number; y: number; width: number }[] = [];
  pen.font = `800 ${Math.round(height * 0.78)}px system-ui, sans-serif`;
  for (const option of optionsShown(asked)) {
    const grade = asked.answer?.grades[option.word];
    const text = grade ? `${MARKS[grade]} ${option.word}` : option.word;
    const width = pen.measureText(text).width + height / 2;
    const { from, length, angle } = arrowInPixels(view, option);
    const reach = length + 1.3 * view.pixelsPerM;
    const x = within(from[0] + Math.cos(angle) * (reach + width / 2), width, pen.canvas.clientWidth);
    let y = within(from[1] + Math.sin(angle) * (reach + height / 2), height, pen.canvas.clientHeight);
    const clashes = (other: (typeof placed)[number]) =>
      Math.abs(other.x - x) < (other.width + width) / 2 && Math.abs(other.y - y) < height;
    const isUpwards = y > 3 * height && (Math.sin(angle) < 0 || y > pen.canvas.clientHeight - 3 * height);
    while (placed.some(clashes)) y += isUpwards ? -2 : 2;
    placed.push({ x, y, width });
    // Outlined, since a plate would hide the player it points at.
    pen.strokeStyle = OUTLINE;
    pen.lineWidth = height / 5;
    pen.strokeText(text, x, y);
    pen.fillStyle = option.colour;
    pen.fillText(text, x, y);
  }
}

function arrowInPixels(view: HighView, { start, end }: Option) {
  const [from, to] = [view.toPixels(start), view.toPixels(end)];
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.max(Math.hypot(dx, dy), LEAST_ARROW_M * view.pixelsPerM);
  return { from, length, angle: Math.atan2(dy, dx) };
}

function within(middle: number, size: number, room: number): number {
  return Math.max(size / 2, Math.min(room - size / 2, middle));
}

function along(path: Point[], atS: number): Point | undefined {
  const place = Math.min(atS * GHOST_SAMPLES_PER_S, path.length - 1);
  const [from, to] = [path[Math.floor(place)], path[Math.ceil(place)]];
  if (!from || !to) return undefined;
  const mix = (a = 0, b = 0) => a + (b - a) * (place % 1);
  return [mix(from[0], to[0]), mix(from[1], to[1]), mix(from[2], to[2])];
}
