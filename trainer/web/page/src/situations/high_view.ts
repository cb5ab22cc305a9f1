// The pitch from above, with your team attacking up the screen. It follows you and moves as little as it can,
// since a picture that swung as the choices came would cost the time to read them.
import type { Frame } from "../../messages.generated";
import { SURROUND_M } from "../pitch/draw_pitch";
import { attackSign, type Point } from "./asked";

const SHORT_SIDE_M = 42;
const LEAD_M = 6;
const MARGIN_M = 4;
const CALM_PER_S = 2.5;
const QUICK_PER_S = 14;

export class HighView {
  pixelsPerM = 0;
  private centre: Point = [0, 0];
  private sign = 1;
  private size = { width: 0, height: 0 };

  /** Keeps you, the ball and `arrowEnds` in a picture of this size. */
  follow(frame: Frame, arrowEnds: Point[], width: number, height: number, stepS: number): void {
    const you = frame.players.find(({ id }) => id === frame.you) ?? frame.ball;
    const sign = attackSign(frame);
    const isNew = sign !== this.sign || width !== this.size.width || height !== this.size.height;
    this.sign = sign;
    this.size = { width, height };
    const seen: Point[] = [[you.x_m, you.y_m], [frame.ball.x_m, frame.ball.y_m], ...arrowEnds];
    const [along, across] = [extent(seen.map(([x]) => x)), extent(seen.map(([, y]) => y))];
    const scale = Math.min(
      Math.min(width, height) / SHORT_SIDE_M,
      height / (along.most - along.least),
      width / (across.most - across.least),
    );
    const x = middle(you.x_m + sign * LEAD_M, along, height / scale, frame.pitch.length_m);
    const y = middle(you.y_m, across, width / scale, frame.pitch.width_m);
    const share = isNew ? 1 : 1 - Math.exp(-(arrowEnds.length ? QUICK_PER_S : CALM_PER_S) * stepS);
    const ease = (from: number, to: number) => from + (to - from) * share;
    this.centre = [ease(this.centre[0], x), ease(this.centre[1], y)];
    this.pixelsPerM = ease(this.pixelsPerM, scale);
  }

  /** From pitch metres to the picture's pixels. */
  get matrix(): [number, number, number, number, number, number] {
    const scale = -this.sign * this.pixelsPerM;
    const [x, y] = this.centre;
    return [0, scale, scale, 0, this.size.width / 2 - scale * y, this.size.height / 2 - scale * x];
  }

  toPixels([xM, yM]: Point): [x: number, y: number] {
    const [, scale, , , left, top] = this.matrix;
    return [left + scale * yM, top + scale * xM];
  }
}

type Extent = { least: number; most: number };

function extent(values: number[]): Extent {
  return { least: Math.min(...values) - MARGIN_M, most: Math.max(...values) + MARGIN_M };
}

/** The nearest to `wanted` that wastes no room beyond the pitch, and shows all of `seen`. */
function middle(wanted: number, seen: Extent, shownM: number, pitchM: number): number {
  const slack = Math.max(0, (pitchM - shownM) / 2 + SURROUND_M);
  const onPitch = Math.max(-slack, Math.min(slack, wanted));
  return Math.max(seen.most - shownM / 2, Math.min(seen.least + shownM / 2, onPitch));
}
