// Sets one skeleton to the place, move, phase and angles that a frame gives.
import { MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import type { FramePlayer } from "../../messages.generated";
import { wrapDeg } from "../angles";
import type { Joint, Move, Rig } from "./rig";

const FADE_S = 0.12;
const UP = new Vector3(0, 1, 0);
const LIFE_SIZE = new Vector3(1, 1, 1);
const SPINE = ["hips", "spine", "chest", "neck", "head"];

// Shared by every skeleton, since a headset has no time to collect garbage.
const [up, turn, root, skinning] = [new Vector3(), new Quaternion(), new Matrix4(), new Matrix4()];

class PosedJoint {
  /** With the twist of the spine, which a fade leaves out. */
  readonly twisted = new Quaternion();
  readonly position = new Vector3();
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
  private move?: string;
  private changedAtS = Number.NEGATIVE_INFINITY;

  constructor(private readonly rig: Pick<Rig, "joints" | "moves">) {
    this.joints = rig.joints.map((joint) => new PosedJoint(joint));
    this.spine = SPINE.flatMap((name) => this.joints.filter(({ joint }) => joint.name === name));
  }

  get hipsHeightM(): number {
    return this.spine[0]?.position.y ?? 0;
  }

  /** `flowing` is false after a jump in time, when there is nothing to fade from. */
  pose(player: FramePlayer, timeS: number, flowing: boolean): void {
    if (!flowing || this.move === undefined) {
      this.changedAtS = Number.NEGATIVE_INFINITY;
    } else if (player.move !== this.move) {
      this.changedAtS = timeS;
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
  }

  /** For each joint, the top three rows of the matrix from the shape at rest to the pitch. */
  write(rows: Float32Array, player: FramePlayer, size: Vector3): void {
    root.makeRotationY(MathUtils.degToRad(player.hips_deg + 90)); // the rig faces +z
    root.scale(size).setPosition(player.x_m, 0, -player.y_m);
    let at = 0;
    for (const { joint, position, twisted, toPitch } of this.joints) {
      toPitch.compose(position, twisted, LIFE_SIZE);
      toPitch.premultiply(joint.parent < 0 ? root : (this.joints[joint.parent] as PosedJoint).toPitch);
      const { elements } = skinning.multiplyMatrices(toPitch, joint.unbind);
      for (let row = 0; row < 3; row++)
        for (let column = 0; column < 4; column++) rows[at++] = elements[4 * column + row] as number;
    }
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
