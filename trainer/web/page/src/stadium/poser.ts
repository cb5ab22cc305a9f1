// Sets one skeleton to the place, move, phase and angles that a frame gives.
import { MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import type { FramePlayer } from "../../messages.generated";
import { wrapDeg } from "../angles";
import { Balance, Leg } from "./balance";
import type { Joint, Move, Rig } from "./rig";
import { spot } from "./space";

const FADE_S = 0.12;
const UP = new Vector3(0, 1, 0);
const LIFE_SIZE = new Vector3(1, 1, 1);
const SPINE = ["hips", "spine", "chest", "neck", "head"];

// Shared by every skeleton, since a headset has no time to collect garbage.
const [up, turn, root, skinning] = [new Vector3(), new Quaternion(), new Matrix4(), new Matrix4()];
const place = new Vector3();

class PosedJoint {
  /** With the twist of the spine, which a fade leaves out. */
  readonly twisted = new Quaternion();
  readonly position = new Vector3();
  /** To the pitch's axes, from the grass under him. */
  readonly toPitch = new Matrix4();
  private readonly rotation = new Quaternion();
  private readonly fadedFrom = { rotation: new Quaternion(), position: new Vector3() };

  constructor(readonly joint: Joint) {}

  beginFade(): void {
    this.fadedFrom.rotation.copy(this.rotation);
    this.fadedFrom.position.copy(this.position);
  }

  pose(tracks: Move[number] | undefined, phase: number, fading: number): void {
    const { rotation, position } = this;
    if (tracks?.rotation) rotation.fromArray(tracks.rotation.evaluate(phase));
    else rotation.identity();
    if (tracks?.position) position.fromArray(tracks.position.evaluate(phase));
    else position.copy(this.joint.rest);
    if (fading > 0) {
      rotation.slerp(this.fadedFrom.rotation, fading);
      position.lerp(this.fadedFrom.position, fading);
    }
    this.twisted.copy(rotation);
  }
}

export class Poser {
  private readonly joints: PosedJoint[];
  private readonly spine: PosedJoint[];
  private readonly balance: Balance;
  private move?: string;
  private posedAtS = Number.NEGATIVE_INFINITY;
  private changedAtS = Number.NEGATIVE_INFINITY;

  constructor(private readonly rig: Pick<Rig, "joints" | "moves" | "cycles">) {
    this.joints = rig.joints.map((joint) => new PosedJoint(joint));
    const named = (name: string) => this.joints.find(({ joint }) => joint.name === name) as PosedJoint;
    const leg = (side: string) =>
      new Leg(named(`thigh_${side}`).toPitch, named(`shin_${side}`).toPitch, named(`foot_${side}`).toPitch);
    this.spine = SPINE.map(named);
    this.balance = new Balance(
      this.joints.map(({ toPitch }) => toPitch),
      [leg("left"), leg("right")],
    );
  }

  get hipsHeightM(): number {
    return this.spine[0]?.position.y ?? 0;
  }

  /** `flowing` is false after a jump in time, when there is nothing to fade from. */
  pose(player: FramePlayer, timeS: number, flowing: boolean): void {
    const seconds = timeS - this.posedAtS;
    const carriesOn = flowing && seconds >= 0 && seconds < FADE_S; // he may have been hidden meanwhile
    this.posedAtS = timeS;
    place.set(player.x_m, 0, -player.y_m);
    if (!carriesOn) {
      this.changedAtS = Number.NEGATIVE_INFINITY;
      this.balance.forget(place);
    } else if (player.move !== this.move) {
      this.changedAtS = timeS - seconds;
      for (const joint of this.joints) joint.beginFade();
    }
    this.move = player.move;
    const fading = MathUtils.clamp(1 - (timeS - this.changedAtS) / FADE_S, 0, 1);
    const move = this.rig.moves.get(player.move) ?? this.rig.moves.get("stand");
    this.joints.forEach((joint, index) => {
      joint.pose(move?.[index], player.move_phase, fading);
    });

    const torsoDeg = wrapDeg(player.facing_deg - player.hips_deg) / 2;
    const headDeg = wrapDeg(player.gaze_deg - player.facing_deg) / 2;
    this.twist([0, torsoDeg, torsoDeg, headDeg, headDeg]);

    root.makeRotationY(MathUtils.degToRad(player.hips_deg + 90)); // the rig faces +z
    for (const { joint, position, twisted, toPitch } of this.joints) {
      toPitch.compose(position, twisted, LIFE_SIZE);
      toPitch.premultiply(joint.parent < 0 ? root : (this.joints[joint.parent] as PosedJoint).toPitch);
    }
    this.balance.apply(place, this.rig.cycles.has(player.move), carriesOn ? seconds : 0);
  }

  /** For each joint, the top three rows of the matrix from the shape at rest to the pitch. */
  write(rows: Float32Array, player: FramePlayer, size: Vector3): void {
    root.makeScale(size.x, size.y, size.z).setPosition(player.x_m, 0, -player.y_m);
    let at = 0;
    for (const { joint, toPitch } of this.joints) {
      const { elements } = skinning.multiplyMatrices(toPitch, joint.unbind).premultiply(root);
      for (let row = 0; row < 3; row++)
        for (let column = 0; column < 4; column++) rows[at++] = elements[4 * column + row] as number;
    }
  }

  places({ x_m, y_m }: FramePlayer): [string, Vector3][] {
    return this.joints.map(({ joint, toPitch }) => [
      joint.name,
      new Vector3().setFromMatrixPosition(toPitch).add(spot(x_m, y_m)),
    ]);
  }

  /** Each turns about the true vertical, however far he leans. */
  private twist(degrees: number[]): void {
    up.copy(UP);
    this.spine.forEach(({ twisted }, index) => {
      twisted.premultiply(turn.setFromAxisAngle(up, MathUtils.degToRad(degrees[index] ?? 0)));
      up.applyQuaternion(turn.copy(twisted).invert());
    });
  }
}
