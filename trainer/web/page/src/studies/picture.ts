// One clip of a study, under a camera that circles the player.
import { MathUtils, type Object3D, PerspectiveCamera, Scene, type Vector3, type WebGLRenderer } from "three";
import type { Frame, FramePlayer, StudyCamera, StudyClip } from "../../messages.generated";
import { Ball } from "../stadium/ball";
import type { Rig } from "../stadium/rig";
import { FARTHEST_M, heading, spot } from "../stadium/space";
import { Squad } from "../stadium/squad";
import { between } from "../station/playback";

export type Point = [number, number];

const FIELD_DEG = 40;
const AIM_M = 0.95;
const SKY = "#9cc3e6";
const MAX_PIXEL_RATIO = 2;
const IN_THE_WAY_M = 0.9; // of the line from the camera to him
const ARMS_LENGTH_M = 1.2;

export const playerOf = (clip: StudyClip, frame: Frame) =>
  frame.players.find(({ id }) => id === clip.player) as FramePlayer;

export class StudyPicture {
  private readonly camera = new PerspectiveCamera(FIELD_DEG, 1, 0.1, FARTHEST_M);
  private readonly scene: Scene;
  private readonly squad: Squad;
  private readonly ball = new Ball(0.4);
  private posed = Number.POSITIVE_INFINITY;
  private size = "";

  constructor(
    private readonly renderer: WebGLRenderer,
    rig: Rig,
    ground: Object3D,
    private readonly clip: StudyClip,
  ) {
    this.squad = new Squad(rig, "solid");
    this.scene = new Scene().add(ground, this.squad, this.ball);
    renderer.setClearColor(SKY);
  }

  draw(at: number, { round_deg, up_deg, away_m }: StudyCamera): void {
    const { camera, renderer } = this;
    const frame = this.pose(at);
    const him = playerOf(this.clip, frame);
    const aim = spot(him.x_m, him.y_m, AIM_M);
    const up = MathUtils.degToRad(up_deg);
    const outwards = heading(this.clip.heading_deg + round_deg);
    camera.position.copy(outwards).multiplyScalar(Math.cos(up)).setY(Math.sin(up));
    camera.position.multiplyScalar(away_m).add(aim);
    camera.lookAt(aim);
    for (const { id, x_m, y_m } of frame.players) {
      const from = spot(x_m, y_m, AIM_M).sub(aim);
      const along = from.dot(outwards);
      // A marker at his shoulder is part of the situation, unless it is his own body that must be read.
      const isInFront = along > (this.clip.goes ? 0 : ARMS_LENGTH_M) && id !== him.id;
      if (isInFront && from.cross(outwards).length() < IN_THE_WAY_M) this.squad.conceal(id);
    }

    const { clientWidth: width, clientHeight: height } = renderer.domElement;
    if (this.size !== `${width} ${height}`) {
      this.size = `${width} ${height}`;
      renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, MAX_PIXEL_RATIO));
      camera.aspect = width / Math.max(height, 1);
      camera.updateProjectionMatrix();
    }
    renderer.render(this.scene, camera);
  }

  /** His joint that lies nearest the middle of a stroke, or its end if it is a line that points. */
  jointAt(stroke: Point[]): string | null {
    const [first, last] = [stroke[0] as Point, stroke.at(-1) as Point];
    const apart = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);
    const mean = (axis: 0 | 1) => stroke.reduce((sum, point) => sum + point[axis], 0) / stroke.length;
    const middle: Point = [mean(0), mean(1)];
    const meant = apart(first, last) > 1.2 * apart(first, middle) ? last : middle;
    const away = ([, place]: [string, Vector3]) => {
      const { x, y } = place.clone().project(this.camera);
      return apart([(x * this.camera.aspect) / 2, -y / 2], meant);
    };
    return this.squad.joints(this.clip.player).sort((a, b) => away(a) - away(b))[0]?.[0] ?? null;
  }

  /** Fades and planted feet depend on what came before, so every frame up to this one is posed in turn. */
  private pose(at: number): Frame {
    const { frames } = this.clip;
    const whole = Math.floor(at);
    for (let each = at < this.posed ? 0 : Math.floor(this.posed) + 1; each <= whole; each++)
      this.squad.show(frames[each]);
    const [from, to] = [frames[whole] as Frame, frames[whole + 1]];
    const frame = to && at > whole ? between(from, to, at - whole) : from;
    this.squad.show(frame);
    this.ball.show(frame.ball);
    this.posed = at;
    return frame;
  }
}
