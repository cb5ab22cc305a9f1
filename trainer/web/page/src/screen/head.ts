// Where the rider's eyes point. The player's gaze jumps, and a picture that jumped would lose them.
import { MathUtils } from "three";
import type { FrameBall, FramePlayer } from "../../messages.generated";
import { wrapDeg } from "../angles";

const QUICK_PER_S = 22; // a tapped glance lasts 0.3 s, and must arrive within it
const CALM_PER_S = 6;
const AT_FEET_M = { fully: 1.5, barely: 6 };
const ON_BALL_DEG = 40;
const HURRY_BACK_S = 0.35;
const MAX_RISE_DEG = 20;

/** Follows a target without overshooting, and comes to an exact rest so that drawing can stop. */
class Spring {
  private speed = 0;

  constructor(public value: number) {}

  pull(gap: number, ratePerS: number, stepS: number): boolean {
    if (Math.abs(gap) < 0.01 && Math.abs(this.speed) < 0.1) return false;
    const [decay, push] = [Math.exp(-ratePerS * stepS), (this.speed - ratePerS * gap) * stepS];
    this.value += gap + (push - gap) * decay;
    this.speed = (this.speed - ratePerS * push) * decay;
    return true;
  }
}

export class Head {
  readonly yawDeg: Spring;
  /** How far it lifts to follow a high ball. */
  readonly riseDeg = new Spring(0);
  /** 0-1: how much it is looking down at a ball close by. */
  readonly stoop = new Spring(0);
  private hurryS = 0;

  constructor(you: FramePlayer) {
    this.yawDeg = new Spring(you.gaze_deg);
  }

  /** Says whether it moved. */
  follow(you: FramePlayer, ball: FrameBall, stepS: number): boolean {
    const [dx, dy] = [ball.x_m - you.x_m, ball.y_m - you.y_m];
    const awayM = Math.hypot(dx, dy);
    const restDeg = ball.owner === you.id ? you.facing_deg : MathUtils.radToDeg(Math.atan2(dy, dx));
    const onBall = Math.abs(wrapDeg(restDeg - you.gaze_deg)) < ON_BALL_DEG;
    const near = onBall ? 1 - MathUtils.smoothstep(awayM, AT_FEET_M.fully, AT_FEET_M.barely) : 0;
    this.hurryS = onBall ? this.hurryS - stepS : HURRY_BACK_S;
    // The bearing of a ball at the feet swings with every touch.
    const ratePerS = this.hurryS > 0 ? QUICK_PER_S : MathUtils.lerp(QUICK_PER_S, CALM_PER_S, near);
    const ballUpDeg = MathUtils.radToDeg(Math.atan2(ball.z_m - 2, awayM));
    const riseDeg = onBall ? MathUtils.clamp(ballUpDeg - 8, 0, MAX_RISE_DEG) : 0;
    return [
      this.yawDeg.pull(wrapDeg(you.gaze_deg - this.yawDeg.value), ratePerS, stepS),
      this.riseDeg.pull(riseDeg - this.riseDeg.value, CALM_PER_S, stepS),
      this.stoop.pull((ball.z_m < 1 ? near : 0) - this.stoop.value, CALM_PER_S, stepS),
    ].includes(true);
  }
}
