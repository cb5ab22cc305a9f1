// Sets one skeleton to the move, phase and angles that a frame gives.
import { type Bone, MathUtils, Quaternion, Vector3 } from "three";
import type { FramePlayer } from "../../messages.generated";
import { wrapDeg } from "../angles";
import type { Move } from "./rig";

const FADE_S = 0.12;
const UP = new Vector3(0, 1, 0);
const SPINE = ["hips", "spine", "chest", "neck", "head"];

class Joint {
  readonly rotation = new Quaternion();
  readonly position: Vector3;
  private readonly fadedFrom = { rotation: new Quaternion(), position: new Vector3() };
  private readonly rest: Vector3;

  constructor(readonly bone: Bone) {
    this.rest = bone.position.clone();
    this.position = bone.position.clone();
  }

  beginFade(): void {
    this.fadedFrom.rotation.copy(this.rotation);
    this.fadedFrom.position.copy(this.position);
  }

  pose(move: Move | undefined, phase: number, fading: number): void {
    const { bone, rotation, position } = this;
    rotation.fromArray(move?.get(`${bone.name}.quaternion`)?.evaluate(phase) ?? [0, 0, 0, 1]);
    position.fromArray(move?.get(`${bone.name}.position`)?.evaluate(phase) ?? this.rest.toArray());
    bone.quaternion.copy(rotation.slerp(this.fadedFrom.rotation, fading));
    bone.position.copy(position.lerp(this.fadedFrom.position, fading));
  }
}

export class Poser {
  private readonly joints: Joint[];
  private readonly spine: Bone[];
  private move?: string;
  private changedAtS = Number.NEGATIVE_INFINITY;

  constructor(
    bones: Bone[],
    private readonly moves: Map<string, Move>,
  ) {
    this.joints = bones.map((bone) => new Joint(bone));
    this.spine = SPINE.flatMap((name) => bones.filter((bone) => bone.name === name));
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
    const move = this.moves.get(player.move) ?? this.moves.get("stand");
    for (const joint of this.joints) joint.pose(move, player.move_phase, fading);

    const torsoDeg = wrapDeg(player.facing_deg - player.hips_deg) / 2;
    const headDeg = wrapDeg(player.gaze_deg - player.facing_deg) / 2;
    this.twist([0, torsoDeg, torsoDeg, headDeg, headDeg]);
  }

  /** Each turns about the true vertical, however far he leans. */
  private twist(degrees: number[]): void {
    const up = UP.clone();
    const turn = new Quaternion();
    for (const [index, bone] of this.spine.entries()) {
      bone.quaternion.premultiply(turn.setFromAxisAngle(up, MathUtils.degToRad(degrees[index] ?? 0)));
      up.applyQuaternion(turn.copy(bone.quaternion).invert());
    }
  }
}
