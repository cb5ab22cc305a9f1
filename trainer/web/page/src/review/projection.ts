// Between pitch metres and the picture's pixels. Both views are parallel, so the grass maps to the screen by one matrix.
import { MathUtils, OrthographicCamera } from "three";
import type { Pitch, ReportPoint } from "../../messages.generated";
import { spot } from "../stadium/space";

export type ViewName = "isometric" | "top-down";
export type Pixel = { x: number; y: number };

export const apartPx = (a: Pixel, b: Pixel) => Math.hypot(a.x - b.x, a.y - b.y);

const VIEWS = { isometric: { turnDeg: 28, downDeg: 42 }, "top-down": { turnDeg: 0, downDeg: 90 } };
const ISOMETRIC_SPAN_M = 48; // across a square picture
const MARGIN_M = 4;
const ZOOM = { least: 0.35, most: 8 };
const EDGE_PX = 56;
const OVERHEAD_PX = 20; // a player's number
const PLAYER = { heightM: 1.8, leastPx: 40 };
const CAMERA_M = 300;

export class Projection {
  view: ViewName = "isometric";
  width = 1;
  height = 1;
  centre: ReportPoint = { x_m: 0, y_m: 0 };
  private readonly zooms = { isometric: 1, "top-down": 1 };
  private mostPxPerM = Number.POSITIVE_INFINITY;

  /** `attackDeg` is the way you attack, which is shown upwards or to the right. */
  constructor(
    private readonly pitch: Pitch,
    private readonly attackDeg: number,
  ) {}

  get pxPerM(): number {
    return Math.min(this.mostPxPerM, this.unzoomedPxPerM * this.zooms[this.view]);
  }

  /** How many times life size the players must be drawn to be seen. */
  get stature(): number {
    return MathUtils.clamp(PLAYER.leastPx / (PLAYER.heightM * this.pxPerM), 1, 4);
  }

  /** From so far above that a numbered disc shows more than a body would. */
  get isPlan(): boolean {
    return this.view === "top-down" && this.stature > 1.2;
  }

  /** Whether the whole pitch leaves more grass above it than beside it. */
  get hasRoomAbove(): boolean {
    const { length_m, width_m } = this.pitch;
    const [wideM, highM] = this.upright ? [width_m, length_m] : [length_m, width_m];
    return this.height / highM > this.width / wideM;
  }

  get headM(): number {
    return PLAYER.heightM * this.stature;
  }

  /** For an SVG group that is drawn in pitch metres. */
  get matrix(): string {
    const at = (x_m: number, y_m: number) => this.pixel({ x_m, y_m });
    const [origin, x, y] = [at(0, 0), at(1, 0), at(0, 1)];
    return `matrix(${[x.x - origin.x, x.y - origin.y, y.x - origin.x, y.y - origin.y, origin.x, origin.y]})`;
  }

  pixel({ x_m, y_m }: ReportPoint, heightM = 0): Pixel {
    const { cos, sin, flat, tall } = this.angles;
    const [x, y, scale] = [x_m - this.centre.x_m, y_m - this.centre.y_m, this.pxPerM];
    return {
      x: this.width / 2 + scale * (x * cos + y * sin),
      y: this.height / 2 - scale * ((y * cos - x * sin) * flat + heightM * tall),
    };
  }

  grass({ x, y }: Pixel): ReportPoint {
    const { cos, sin, flat } = this.angles;
    const [right, up] = [(x - this.width / 2) / this.pxPerM, (this.height / 2 - y) / this.pxPerM / flat];
    return { x_m: this.centre.x_m + right * cos - up * sin, y_m: this.centre.y_m + right * sin + up * cos };
  }

  /** Takes the grass under one pixel to another, zooming about it. */
  drag(from: Pixel, to: Pixel, zoom = 1): void {
    const held = this.grass(from);
    const wanted = (this.pxPerM / this.unzoomedPxPerM) * zoom;
    this.zooms[this.view] = MathUtils.clamp(wanted, ZOOM.least, ZOOM.most);
    this.mostPxPerM = Number.POSITIVE_INFINITY;
    const under = this.grass(to);
    this.centreOn(this.centre.x_m + held.x_m - under.x_m, this.centre.y_m + held.y_m - under.y_m);
  }

  /** Looks at a spot, but wastes little of the picture beyond the lines, and keeps all of `shown` in it.
   * At those of them that are `standing`, it keeps a player's number in it too. */
  follow({ x_m, y_m }: ReportPoint, shown: ReportPoint[], standing: ReportPoint[]): void {
    this.mostPxPerM = Number.POSITIVE_INFINITY;
    const [alongM, acrossM] = this.alongAndAcrossPx.map((px) => px / this.pxPerM / 2 - MARGIN_M);
    this.centreOn(x_m, y_m, alongM, acrossM);

    const heads = standing.map((each) => this.pixel(each, this.headM));
    const pixels = [
      ...shown.map((each) => this.pixel(each)),
      ...heads.map(({ x, y }) => ({ x, y: y - OVERHEAD_PX })),
    ];
    const axis = (name: "x" | "y", size: number) => {
      const values = pixels.map((pixel) => pixel[name]);
      const [least, most] = [Math.min(...values), Math.max(...values)];
      return { least, most, size, room: Math.max(size / 4, size / 2 - EDGE_PX) };
    };
    const axes = [axis("x", this.width), axis("y", this.height)];
    const wider = Math.max(1, ...axes.map(({ least, most, room }) => (most - least) / 2 / room));
    const [x = 0, y = 0] = axes.map(({ least, most, size, room }) =>
      MathUtils.clamp(size / 2, most - room * wider, least + room * wider),
    );
    if (this.view === "top-down" && this.zooms[this.view] <= 1) return; // it is all there already
    this.centre = this.grass({ x, y });
    this.mostPxPerM = this.pxPerM / wider;
  }

  camera(): OrthographicCamera {
    const { cos, sin, flat, tall } = this.angles;
    const [x, y] = [this.width / this.pxPerM / 2, this.height / this.pxPerM / 2];
    const camera = new OrthographicCamera(-x, x, y, -y, 1, 2 * CAMERA_M);
    const target = spot(this.centre.x_m, this.centre.y_m);
    camera.position.copy(target).addScaledVector(spot(sin * tall, -cos * tall, flat), CAMERA_M);
    camera.up.copy(spot(-sin * flat, cos * flat, tall));
    camera.lookAt(target);
    return camera;
  }

  private centreOn(xM: number, yM: number, fromEndM = 0, fromSideM = 0): void {
    const within = (metres: number, most: number) => (most > 0 ? MathUtils.clamp(metres, -most, most) : 0);
    this.centre = {
      x_m: within(xM, this.pitch.length_m / 2 - fromEndM),
      y_m: within(yM, this.pitch.width_m / 2 - fromSideM),
    };
  }

  private get upright(): boolean {
    return this.height > this.width;
  }

  private get alongAndAcrossPx(): [number, number] {
    return this.upright ? [this.height, this.width] : [this.width, this.height];
  }

  private get unzoomedPxPerM(): number {
    if (this.view === "isometric") return Math.sqrt(this.width * this.height) / ISOMETRIC_SPAN_M;
    const [along, across] = this.alongAndAcrossPx;
    const { length_m, width_m } = this.pitch;
    return Math.min(along / (length_m + 2 * MARGIN_M), across / (width_m + 2 * MARGIN_M));
  }

  private get angles() {
    const { turnDeg, downDeg } = VIEWS[this.view];
    const right = MathUtils.degToRad(this.attackDeg + (this.upright ? turnDeg - 90 : -turnDeg));
    const down = MathUtils.degToRad(downDeg);
    return { cos: Math.cos(right), sin: Math.sin(right), flat: Math.sin(down), tall: Math.cos(down) };
  }
}
