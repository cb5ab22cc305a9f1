// Frames come 30 times a second and screens draw faster, so the picture glides from one to the next.
import type { Frame } from "../../messages.generated";

const TICK_MS = 1000 / 60;
const MAX_GLIDE_TICKS = 12;
const MAX_GLIDE_M = 5; // anything further was placed for a restart

export class Playback {
  private previous?: Frame;
  private newest?: Frame;
  private arrivedAtMs = 0;

  add(frame: Frame, nowMs: number): void {
    this.previous = this.newest;
    this.newest = frame;
    this.arrivedAtMs = nowMs;
  }

  clear(): void {
    this.previous = this.newest = undefined;
  }

  at(nowMs: number): Frame | undefined {
    const { previous, newest } = this;
    if (!previous || !newest) return newest;
    const ticks = newest.tick - previous.tick;
    const share = Math.max(0, nowMs - this.arrivedAtMs) / (ticks * TICK_MS);
    if (ticks <= 0 || ticks > MAX_GLIDE_TICKS || share >= 1) return newest;
    return {
      ...newest,
      ball: glide(previous.ball, newest.ball, share),
      players: newest.players.map((player, index) => glide(previous.players[index] ?? player, player, share)),
    };
  }
}

function glide<T extends { x_m: number; y_m: number }>(from: T, to: T, share: number): T {
  const [dx, dy] = [to.x_m - from.x_m, to.y_m - from.y_m];
  if (Math.hypot(dx, dy) > MAX_GLIDE_M) return to;
  return { ...to, x_m: from.x_m + dx * share, y_m: from.y_m + dy * share };
}
