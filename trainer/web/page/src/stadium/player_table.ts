// All that differs between the players, as a texture with a row for each, so that one call draws them all.
// A row has three texels for each joint, one of details, one for the energy bar, and one for each colour.
import { DataTexture, FloatType, RGBAFormat } from "three";
import type { FramePlayer } from "../../messages.generated";
import { colours, glyphs, type Rig } from "./rig";

export const SHOWN = { whole: 0, legs: 1, shadow: 2 };

export class PlayerTable {
  readonly uniform: { value: DataTexture };
  /** For a vertex shader: reads the row of the instance being drawn. */
  readonly glsl: string;
  private readonly detailsAt: number;
  private readonly columns: number;
  private rows: PlayerRow[] = [];

  constructor(private readonly rig: Rig) {
    const details = 3 * rig.joints.length;
    this.detailsAt = details;
    this.columns = details + 2 + rig.wardrobe.parts.length;
    this.uniform = { value: this.build(1) };
    this.glsl = `
      uniform highp sampler2D players;
      vec4 texel(int column) { return texelFetch(players, ivec2(column, gl_InstanceID), 0); }
      mat3x4 joint(int index) { return mat3x4(texel(3 * index), texel(3 * index + 1), texel(3 * index + 2)); }
      vec2 glyphs() { return texel(${details}).xy; }
      int shown() { return int(texel(${details}).z); }
      bool hasBar() { return texel(${details}).w > 0.0; }
      vec4 bar() { return texel(${details + 1}); }
      vec3 paint(int part) { return texel(${details + 2} + part).rgb; }`;
  }

  /** At least this many rows, to be written before the next picture. */
  take(count: number): PlayerRow[] {
    if (count > this.rows.length) {
      this.uniform.value.dispose();
      this.uniform.value = this.build(count);
    }
    this.uniform.value.needsUpdate = true;
    return this.rows;
  }

  private build(count: number): DataTexture {
    const width = 4 * this.columns;
    const numbers = new Float32Array(count * width);
    this.rows = Array.from(
      { length: count },
      (_, row) =>
        new PlayerRow(this.rig, numbers.subarray(row * width, (row + 1) * width), 4 * this.detailsAt),
    );
    return new DataTexture(numbers, this.columns, count, RGBAFormat, FloatType);
  }
}

export class PlayerRow {
  private readonly details: Float32Array;
  private dressed?: FramePlayer;
  private awayKit?: string | null;

  constructor(
    private readonly rig: Rig,
    readonly joints: Float32Array,
    detailsAt: number,
  ) {
    this.details = joints.subarray(detailsAt);
  }

  /** One of `SHOWN`. */
  set shown(how: number) {
    this.details[2] = how;
  }

  describe(player: FramePlayer, hasBar: boolean, awayKit?: string | null): void {
    const { details, dressed } = this;
    const { id, team, keeper, number } = player;
    if (
      dressed?.id !== id ||
      dressed.team !== team ||
      dressed.keeper !== keeper ||
      dressed.number !== number ||
      this.awayKit !== awayKit
    ) {
      this.dressed = player;
      this.awayKit = awayKit;
      details.set(glyphs(number));
      for (const [part, colour] of colours(this.rig.wardrobe, player, awayKit).entries())
        details.set(colour, 8 + 4 * part);
    }
    details.set(
      [SHOWN.whole, Number(hasBar), player.x_m, -player.y_m, player.burst / 100, player.energy / 100],
      2,
    );
  }
}
