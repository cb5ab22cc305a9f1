// Leans a player into his turns, starts and stops, and keeps a boot that is down where it landed.
// The headset's `world/balance.py` does the same for everyone at once, and explains the figures.
import { MathUtils, Matrix4, Quaternion, Vector3 } from "three";

const DOWN_M = 0.012;
const [GRASS_M, FADING_M] = [0.055, 0.025];
const MOST_HELD_M = 0.25;
const [STEP_S, STEP_M] = [0.16, 0.08];
const RELEASE_S = 0.06;
const MOST_SINK_M = 0.08;
const PLACED_MPS = 14;
const SMOOTHING_S = 0.1;
const UPRIGHT_S = 0.04;
const LEAN_SHARE = 0.6;
const MOST_LEAN_RAD = 0.26;
const GRAVITY = 9.81;
const [THIGH_M, SHIN_M] = [0.43, 0.42];
const LEG_M = 0.995 * (THIGH_M + SHIN_M);
const HEEL = new Vector3(0, -0.08, -0.07);
const TOE = new Vector3(0, -0.08, 0.2);
const UP = new Vector3(0, 1, 0);

// Shared by every skeleton, since a headset has no time to collect garbage.
const vector = () => new Vector3();
const [heel, toe, gain, shift, hip, along] = [vector(), vector(), vector(), vector(), vector(), vector()];
const [hinge, ahead, bone, front] = [vector(), vector(), vector(), vector()];
const [turn, tilt] = [new Quaternion(), new Matrix4()];

/** Its matrices go to the pitch's axes, from the grass under the player. */
export class Leg {
  private readonly held = new Vector3();
  private readonly heel = new Vector3();
  private readonly toe = new Vector3();
  private readonly wanted = new Matrix4();
  private readonly reach = new Vector3();
  private steppingS = 0;

  constructor(
    private readonly thigh: Matrix4,
    private readonly shin: Matrix4,
    private readonly foot: Matrix4,
  ) {}

  /** Decides where the foot goes, before the body leans. */
  hold(place: Vector3, running: boolean, seconds: number, moving: boolean): void {
    const { held } = this;
    heel.copy(HEEL).applyMatrix4(this.foot).add(place);
    toe.copy(TOE).applyMatrix4(this.foot).add(place);
    if (!moving) this.forget();
    else if (seconds > 0) this.grip(running, seconds);
    this.heel.copy(heel);
    this.toe.copy(toe);
    shift.setFromMatrixPosition(this.foot).add(held);
    shift.y += STEP_M * Math.sqrt(Math.sin((this.steppingS / STEP_S) * Math.PI)) - Math.min(heel.y, toe.y, 0);
    this.wanted.copy(this.foot).setPosition(shift);
  }

  forget(): void {
    this.held.setScalar(0);
    this.steppingS = 0;
  }

  private grip(running: boolean, seconds: number): void {
    const { held } = this;
    this.steppingS = Math.max(this.steppingS - seconds, 0);
    const [heelM, toeM] = [Math.max(heel.y, this.heel.y, DOWN_M), Math.max(toe.y, this.toe.y, DOWN_M)];
    const step = toeM <= heelM ? shift.subVectors(toe, this.toe) : shift.subVectors(heel, this.heel);
    const lowest = Math.min(heelM, toeM);
    const inGrass = running ? MathUtils.clamp((GRASS_M - lowest) / FADING_M, 0, 1) : 0;
    const grip = this.steppingS > 0 ? 0 : Math.max(inGrass, Number(lowest === DOWN_M));
    held.addScaledVector(step.setY(0), -grip).multiplyScalar(Math.exp(((grip - 1) * seconds) / RELEASE_S));
    if (grip > 0 && held.length() > MOST_HELD_M) this.steppingS = STEP_S;
    held.clampLength(0, MOST_HELD_M);
  }

  shortfallM(): number {
    const { x, y, z } = this.measure();
    return -y - Math.sqrt(Math.max(LEG_M ** 2 - x * x - z * z, 0));
  }

  /** About the hinge that the knee has now. */
  bend(): void {
    const length = Math.min(this.measure().length(), LEG_M);
    along.copy(this.reach).normalize();
    hinge.setFromMatrixColumn(this.thigh, 0);
    hinge.addScaledVector(along, -hinge.dot(along)).normalize();
    ahead.crossVectors(along, hinge);
    const toKnee = (length + (THIGH_M ** 2 - SHIN_M ** 2) / length) / 2;
    const out = Math.sqrt(Math.max(THIGH_M ** 2 - toKnee ** 2, 0));
    aim(this.thigh, THIGH_M, toKnee, out);
    aim(this.shin, SHIN_M, length - toKnee, -out);
    this.foot.copy(this.wanted).setPosition(hip);
  }

  private measure(): Vector3 {
    return this.reach.setFromMatrixPosition(this.wanted).sub(hip.setFromMatrixPosition(this.thigh));
  }
}

/** A bone from `hip`, which moves on to the bone's end. */
function aim(matrix: Matrix4, boneM: number, down: number, forwards: number): void {
  bone.copy(along).multiplyScalar(down).addScaledVector(ahead, forwards).divideScalar(-boneM);
  matrix.makeBasis(hinge, bone, front.crossVectors(hinge, bone)).setPosition(hip);
  hip.addScaledVector(bone, -boneM);
}

export class Balance {
  private readonly place = new Vector3();
  private readonly velocity = new Vector3();
  private readonly lean = new Vector3();
  /** Whether the velocity is known. */
  private moving = false;

  constructor(
    private readonly joints: Matrix4[],
    private readonly legs: Leg[],
  ) {}

  /** After a jump in time. */
  forget(place: Vector3): void {
    this.place.copy(place);
    this.lean.setScalar(0);
    this.moving = false;
  }

  apply(place: Vector3, running: boolean, seconds: number): void {
    const { joints, legs, lean } = this;
    if (seconds > 0) this.follow(place, running, seconds);
    for (const leg of legs) leg.hold(place, running, seconds, this.moving);

    turn.setFromUnitVectors(UP, shift.copy(lean).setY(Math.sqrt(1 - lean.lengthSq())));
    tilt.makeRotationFromQuaternion(turn);
    for (const joint of joints) joint.premultiply(tilt);

    let sink = 0;
    for (const leg of legs) sink = MathUtils.clamp(leg.shortfallM(), sink, MOST_SINK_M);
    for (const { elements } of joints) elements[13] -= sink;
    for (const leg of legs) leg.bend();
  }

  private follow(place: Vector3, running: boolean, seconds: number): void {
    const velocity = shift.subVectors(place, this.place).divideScalar(seconds);
    const moving = velocity.length() < PLACED_MPS;
    const share = 1 - Math.exp(-seconds / SMOOTHING_S);
    gain.subVectors(velocity, this.velocity).multiplyScalar(Number(moving && this.moving));
    this.velocity.copy(velocity).addScaledVector(gain, share - 1);
    gain.multiplyScalar((Number(running) * share * LEAN_SHARE) / (seconds * GRAVITY));
    this.lean.lerp(gain.clampLength(0, MOST_LEAN_RAD), running ? share : 1 - Math.exp(-seconds / UPRIGHT_S));
    this.place.copy(place);
    this.moving = moving;
  }
}
