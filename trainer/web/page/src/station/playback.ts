// Frames come 30 times a second, unevenly, and screens draw faster. The picture runs on a steady clock,
// just far enough behind the newest frame to have one on either side of it.
import type { Frame, FramePlayer, ReportPoint } from "../../messages.generated";
import { wrapDeg } from "../angles";

export const NO_CUES = { arrow: null, check: null, effort: null, strength: 0 };

const TICK_MS = 1000 / 60;
const FRAME_MS = 2 * TICK_MS;
const KEPT_FRAMES = 30;
const MAX_JITTER_MS = 120; // beyond this a stutter is better than the delay
const JITTER_MARGIN = 1.25; // the next frame may be later than any yet
const BREAK_MS = 400; // a pause, or a stall that is not worth gliding through
const MAX_DRIFT = 0.1; // the picture's clock runs this much fast or slow to find its place
const MAX_BALL_GLIDE_M = 5; // anything further was placed for a restart
const MAX_RUN_M = { perTick: 0.2, shoved: 0.6 };
const MAX_VIEW_GLIDE_DEG = 14; // any more is a snap turn, which would sicken if it glided
const MIN_WRAP = 0.25;

export class Playback {
  /** `lagMs` is the time of arrival less the match's own time. */
  private kept: { frame: Frame; lagMs: number }[] = [];
  private behindMs = 0;
  private shownTick = 0;
  private shownAtMs = 0;

  add(frame: Frame, nowMs: number): void {
    const lagMs = nowMs - frame.tick * TICK_MS;
    const newest = this.kept.at(-1);
    // A repeat must not cost a new picture.
    if (newest?.frame.tick === frame.tick && JSON.stringify(newest.frame) === JSON.stringify(frame)) return;
    if (!newest || frame.tick <= newest.frame.tick || Math.abs(lagMs - newest.lagMs) > BREAK_MS) {
      this.clear();
      this.behindMs = lagMs + FRAME_MS;
    }
    this.kept = [...this.kept.slice(1 - KEPT_FRAMES), { frame, lagMs }];
    this.behindMs = Math.min(this.behindMs, lagMs + MAX_JITTER_MS + FRAME_MS);
  }

  clear(): void {
    this.kept = [];
    this.shownTick = 0;
  }

  /** The same object for as long as nothing moves. Its tick may be a fraction. */
  at(nowMs: number): Frame | undefined {
    const newest = this.kept.at(-1)?.frame;
    if (!newest) return undefined;
    this.drift(nowMs);
    const tick = Math.min(newest.tick, Math.max(this.shownTick, (nowMs - this.behindMs) / TICK_MS));
    this.shownTick = tick;
    const next = this.kept.findIndex(({ frame }) => frame.tick > tick);
    const [from, to] = [this.kept[next - 1]?.frame, this.kept[next]?.frame];
    return from && to ? between(from, to, (tick - from.tick) / (to.tick - from.tick)) : (to ?? newest);
  }

  private drift(nowMs: number): void {
    const lags = this.kept.map(({ lagMs }) => lagMs);
    const [least, most] = [Math.min(...lags), Math.max(...lags)];
    const wantedMs = least + (most - least) * JITTER_MARGIN + FRAME_MS;
    const mostMs = (nowMs - this.shownAtMs) * MAX_DRIFT;
    this.behindMs += Math.max(-mostMs, Math.min(mostMs, wantedMs - this.behindMs));
    this.shownAtMs = nowMs;
  }
}

/** He has gone further than anyone can run, so he was put there: for a restart, a new rep or a replay. */
export function wasPlaced(a: FramePlayer, b: FramePlayer, ticks: number): boolean {
  return ticks < 0 || apartM(a, b) > MAX_RUN_M.shoved + ticks * MAX_RUN_M.perTick;
}

/** Every picture of a live match starts from this, so that a hidden player leaves not even a shadow. */
export function shownPlayers(frame: Frame): FramePlayer[] {
  return frame.others_hidden ? frame.players.filter(({ id }) => id === frame.you) : frame.players;
}

/** The ball goes with whoever was placed. */
export function isReset(from: Frame, to: Frame): boolean {
  return to.players.some((now, index) => wasPlaced(from.players[index] ?? now, now, to.tick - from.tick));
}

const apartM = (a: ReportPoint, b: ReportPoint) => Math.hypot(b.x_m - a.x_m, b.y_m - a.y_m);

/** The match `share` of the way from one frame to a later one. */
export function between(from: Frame, to: Frame, share: number): Frame {
  const mix = (a: number, b: number) => a + (b - a) * share;
  const turn = (a: number, b: number) => mix(a, a + wrapDeg(b - a));
  const glide = <T extends ReportPoint>(a: T, b: T): T => ({
    ...b,
    x_m: mix(a.x_m, b.x_m),
    y_m: mix(a.y_m, b.y_m),
  });
  const phase = (a: number, b: number) => (a - b > MIN_WRAP ? mix(a, b + 1) % 1 : mix(a, b));
  const player = (a: FramePlayer, b: FramePlayer): FramePlayer =>
    wasPlaced(a, b, to.tick - from.tick)
      ? b
      : {
          ...glide(a, b),
          hips_deg: turn(a.hips_deg, b.hips_deg),
          facing_deg: turn(a.facing_deg, b.facing_deg),
          gaze_deg: turn(a.gaze_deg, b.gaze_deg),
          move_phase: a.move === b.move ? phase(a.move_phase, b.move_phase) : b.move_phase,
        };
  const isCut = isReset(from, to);
  const ballJumps = isCut || apartM(from.ball, to.ball) > MAX_BALL_GLIDE_M;
  const viewJumps = isCut || Math.abs(wrapDeg(to.view_deg - from.view_deg)) > MAX_VIEW_GLIDE_DEG;
  return {
    ...to,
    tick: mix(from.tick, to.tick),
    view_deg: viewJumps ? to.view_deg : turn(from.view_deg, to.view_deg),
    ball: ballJumps ? to.ball : { ...glide(from.ball, to.ball), z_m: mix(from.ball.z_m, to.ball.z_m) },
    players: to.players.map((now, index) => player(from.players[index] ?? now, now)),
  };
}
