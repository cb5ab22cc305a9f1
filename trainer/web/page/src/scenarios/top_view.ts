// The whole pitch from above, as large as its box allows. Home attacks to the right, or up a tall box.
import type { Pitch } from "../../messages.generated";
import type { Spot } from "./edits";

export type Pixel = [x: number, y: number];

const MARGIN_PX = 22;

export class TopView {
  readonly pixelsPerM: number;
  readonly isUpright: boolean;

  constructor(
    readonly pitch: Pitch,
    readonly width: number,
    readonly height: number,
  ) {
    this.isUpright = height > width;
    const [along, across] = this.isUpright ? [height, width] : [width, height];
    const fit = Math.min((along - 2 * MARGIN_PX) / pitch.length_m, (across - 2 * MARGIN_PX) / pitch.width_m);
    this.pixelsPerM = Math.max(fit, 0.1);
  }

  /** From pitch metres, as a canvas takes it. */
  get transform(): [number, number, number, number, number, number] {
    const [scale, x, y] = [this.pixelsPerM, this.width / 2, this.height / 2];
    return this.isUpright ? [0, -scale, -scale, 0, x, y] : [scale, 0, 0, -scale, x, y];
  }

  pixel([x, y]: Spot): Pixel {
    const [a, b, c, d, e, f] = this.transform;
    return [a * x + c * y + e, b * x + d * y + f];
  }

  spot([x, y]: Pixel): Spot {
    const [right, up] = [(x - this.width / 2) / this.pixelsPerM, (this.height / 2 - y) / this.pixelsPerM];
    return this.onPitch(this.isUpright ? [up, -right] : [right, up]);
  }

  /** To a tenth of a metre, as the file has it. */
  onPitch([x, y]: Spot): Spot {
    const within = (value: number, sideM: number) => {
      const edge = Math.floor(sideM * 5);
      return Math.max(-edge, Math.min(edge, Math.round(value * 10))) / 10;
    };
    return [within(x, this.pitch.length_m), within(y, this.pitch.width_m)];
  }
}
