// The rider's two cameras, and the view from the stand for when nobody is riding. None of them ever rolls.
import { MathUtils, PerspectiveCamera, Vector3 } from "three";
import type { Frame, FrameBall } from "../../messages.generated";
import { FARTHEST_M } from "../stadium/sky";
import { FULL_PITCH, heading, spot } from "../stadium/space";
import { yourPlayer } from "../stadium/stadium";
import { Head } from "./head";

export type CameraName = "first-person" | "chase";

type Range = [headUp: number, ballAtFeet: number];

// Both look where the head does. The chase camera keeps close and narrow, so what is behind you stays unseen.
// A screen has no corner of the eye, so even first person draws back a step to show a ball at the feet.
const MOUNTS: Record<CameraName, { heightM: number; backM: Range; downDeg: Range; widthDeg: number }> = {
  "first-person": { heightM: 1.68, backM: [0, 1.5], downDeg: [6, 17], widthDeg: 90 },
  chase: { heightM: 2.5, backM: [3.9, 3.9], downDeg: [14, 16], widthDeg: 84 },
};
const STAND = { heightM: 13, fromLineM: 4, widthDeg: 70, followsBall: 0.6, ratePerS: 3 };
const HEIGHT_DEG = { least: 54, most: 85 };
const IN_THE_WAY_M = 1.1;

export class RiderCamera extends PerspectiveCamera {
  private head?: Head;
  private readonly watched = new Vector3();

  constructor() {
    super(60, 1, 0.3, FARTHEST_M);
    this.rotation.order = "YXZ";
  }

  /** Says whether it is still on the move. */
  follow(frame: Frame | undefined, name: CameraName, stepS: number): boolean {
    const you = frame && yourPlayer(frame);
    if (!frame || !you) {
      this.head = undefined;
      return this.watchFromTheStand(frame, stepS);
    }
    this.head ??= new Head(you);
    const moving = this.head.follow(you, frame.ball, stepS);
    const { yawDeg, riseDeg, stoop } = this.head;
    const { heightM, backM, downDeg, widthDeg } = MOUNTS[name];
    this.position
      .copy(spot(you.x_m, you.y_m, heightM))
      .addScaledVector(heading(yawDeg.value), -MathUtils.lerp(...backM, stoop.value));
    const upDeg = riseDeg.value - MathUtils.lerp(...downDeg, stoop.value);
    this.rotation.set(MathUtils.degToRad(upDeg), MathUtils.degToRad(yawDeg.value - 90), 0);
    this.openTo(widthDeg);
    return moving;
  }

  /** The players whose bodies would fill the picture. */
  blockedBy(frame: Frame, name: CameraName): number[] {
    const { position } = this;
    return frame.players
      .filter(({ id, x_m, y_m }) =>
        id === frame.you ? name === "first-person" : spot(x_m, y_m, 1.7).distanceTo(position) < IN_THE_WAY_M,
      )
      .map(({ id }) => id);
  }

  /** For a ball out of the picture, the way to it: clockwise from the top of the screen. */
  wayToDeg(ball: FrameBall): number | undefined {
    const seen = spot(ball.x_m, ball.y_m, ball.z_m).applyMatrix4(this.matrixWorldInverse);
    const shown = seen.clone().applyMatrix4(this.projectionMatrix);
    if (seen.z < 0 && Math.abs(shown.x) < 1 && Math.abs(shown.y) < 1) return undefined;
    const behindM = Math.max(0, seen.z);
    return MathUtils.radToDeg(Math.atan2(seen.x + Math.sign(seen.x) * behindM, seen.y - behindM / 3));
  }

  private watchFromTheStand(frame: Frame | undefined, stepS: number): boolean {
    const ball = spot(frame?.ball.x_m ?? 0, frame?.ball.y_m ?? 0);
    const sideY = (frame?.pitch ?? FULL_PITCH).width_m / 2;
    this.watched.lerp(ball, 1 - Math.exp(-STAND.ratePerS * stepS));
    this.position.copy(spot(this.watched.x * STAND.followsBall, -sideY - STAND.fromLineM, STAND.heightM));
    this.lookAt(this.watched);
    this.openTo(STAND.widthDeg);
    return this.watched.distanceTo(ball) > 0.01;
  }

  private openTo(widthDeg: number): void {
    const heightRad = 2 * Math.atan(Math.tan(MathUtils.degToRad(widthDeg / 2)) / this.aspect);
    this.fov = MathUtils.clamp(MathUtils.radToDeg(heightRad), HEIGHT_DEG.least, HEIGHT_DEG.most);
    this.updateProjectionMatrix();
    this.updateMatrixWorld();
  }
}
