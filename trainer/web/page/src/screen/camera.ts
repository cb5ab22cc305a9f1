// The rider's two cameras, and the view from the stand for when nobody is riding. None of them ever rolls.
import { MathUtils, PerspectiveCamera, Plane, Raycaster, Vector2, Vector3 } from "three";
import type { Frame, FrameBall, FramePlayer } from "../../messages.generated";
import { FULL_PITCH } from "../pitch/markings";
import { bearingDeg } from "../report/upfield";
import { FARTHEST_M, heading, spot } from "../stadium/space";
import { yourPlayer } from "../stadium/stadium";
import { wasPlaced } from "../station/playback";
import { Head } from "./head";

export type CameraName = "first-person" | "chase";

type Range = [headUp: number, ballAtFeet: number];

interface Mount {
  heightM: number;
  backM: Range;
  rightM: number;
  downDeg: Range;
  widthDeg: number;
}

// Both look where the head does. First person draws back a step to show a ball at the feet,
// and the chase camera keeps to one side so that your back hides less.
const MOUNTS: Record<CameraName, Mount> = {
  "first-person": { heightM: 1.68, backM: [0, 1.7], rightM: 0, downDeg: [5, 15], widthDeg: 88 },
  chase: { heightM: 2.45, backM: [4.4, 4.2], rightM: 0.6, downDeg: [9, 12], widthDeg: 84 },
};
const STAND = { heightM: 13, fromLineM: 4, widthDeg: 58, followsBall: 0.6, ratePerS: 3 };
const HEIGHT_DEG = { least: 54, leastFromStand: 32, most: 72 };
const BEHIND_M = 0.6;
const WAIST_HIGH = new Plane(new Vector3(0, 1, 0), -0.9); // where a pointer meets a player

export class RiderCamera extends PerspectiveCamera {
  private head?: Head;
  private followed?: { you: FramePlayer; tick: number };
  private readonly watched = new Vector3();

  constructor() {
    super(60, 1, 0.3, FARTHEST_M);
    this.rotation.order = "YXZ";
  }

  /** Says whether it is still on the move. */
  follow(frame: Frame | undefined, name: CameraName, stepS: number, facesBall = false): boolean {
    const you = frame && yourPlayer(frame);
    if (!frame || !you) {
      this.head = undefined;
      return this.watchFromTheStand(frame, stepS);
    }
    const before = this.followed;
    this.followed = { you, tick: frame.tick };
    // A cut, where a swing of the whole picture would turn the stomach.
    if (!this.head || (before && wasPlaced(before.you, you, frame.tick - before.tick)))
      this.head = new Head(you);
    const moving = this.head.follow(
      facesBall ? { ...you, gaze_deg: bearingDeg(you, frame.ball) } : you,
      frame.ball,
      stepS,
    );
    const { yawDeg, riseDeg, stoop } = this.head;
    const { heightM, backM, rightM, downDeg, widthDeg } = MOUNTS[name];
    this.position
      .copy(spot(you.x_m, you.y_m, heightM))
      .addScaledVector(heading(yawDeg.value), -MathUtils.lerp(...backM, stoop.value))
      .addScaledVector(heading(yawDeg.value - 90), rightM);
    const upDeg = riseDeg.value - MathUtils.lerp(...downDeg, stoop.value);
    this.rotation.set(MathUtils.degToRad(upDeg), MathUtils.degToRad(yawDeg.value - 90), 0);
    this.openTo(widthDeg, HEIGHT_DEG.least);
    return moving;
  }

  /** The players to leave out: those behind your head, whom only a glance may show, and you from inside. */
  unseen(frame: Frame, name: CameraName): number[] {
    const you = yourPlayer(frame);
    if (!you || !this.head) return [];
    const ahead = heading(this.head.yawDeg.value);
    const isBehind = ({ x_m, y_m }: FramePlayer) => spot(x_m - you.x_m, y_m - you.y_m).dot(ahead) < -BEHIND_M;
    return frame.players
      .filter((player) => (player === you ? name === "first-person" : isBehind(player)))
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

  /** Where a point is in the picture, whose edges are at -1 and 1. One behind keeps its side. */
  placeOf(xM: number, yM: number, heightM: number): { right: number; up: number; isAhead: boolean } {
    const seen = spot(xM, yM, heightM).applyMatrix4(this.matrixWorldInverse);
    const isAhead = seen.z < 0;
    const { x, y } = seen.applyMatrix4(this.projectionMatrix);
    return { right: isAhead ? x : -x, up: y, isAhead };
  }

  /** From the rider to what is drawn at a point of the picture, whose edges are at -1 and 1. */
  bearingAtDeg(right: number, up: number): number | undefined {
    const you = this.head && this.followed?.you;
    if (!you) return undefined;
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2(right, up), this);
    const met = caster.ray.intersectPlane(WAIST_HIGH, new Vector3());
    const way = met?.sub(spot(you.x_m, you.y_m)) ?? caster.ray.direction;
    return MathUtils.radToDeg(Math.atan2(-way.z, way.x));
  }

  private watchFromTheStand(frame: Frame | undefined, stepS: number): boolean {
    const ball = spot(frame?.ball.x_m ?? 0, frame?.ball.y_m ?? 0);
    const sideY = (frame?.pitch ?? FULL_PITCH).width_m / 2;
    this.watched.lerp(ball, 1 - Math.exp(-STAND.ratePerS * stepS));
    this.position.copy(spot(this.watched.x * STAND.followsBall, -sideY - STAND.fromLineM, STAND.heightM));
    this.lookAt(this.watched);
    this.openTo(STAND.widthDeg, HEIGHT_DEG.leastFromStand);
    return this.watched.distanceTo(ball) > 0.01;
  }

  private openTo(widthDeg: number, leastHeightDeg: number): void {
    const heightRad = 2 * Math.atan(Math.tan(MathUtils.degToRad(widthDeg / 2)) / this.aspect);
    this.fov = MathUtils.clamp(MathUtils.radToDeg(heightRad), leastHeightDeg, HEIGHT_DEG.most);
    this.updateProjectionMatrix();
    this.updateMatrixWorld();
  }
}
