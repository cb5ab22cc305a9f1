// The frame to draw now: the live match a little behind the newest, or recorded play at the station's tick.
import type { Frame, XrView } from "../../messages.generated";
import { frameAt } from "../review/tweening";
import { Playback } from "../station/playback";

const EASE_MS = 40; // the station's ticks come unevenly, and the rider's own place moves with them
const MAX_EASED_TICKS = 8;

export class Frames {
  private readonly live = new Playback();
  private recorded: Frame[] = [];
  private tick: number | null = null;
  private isEased = false;
  private shown = { tick: 0, atMs: 0 };

  load({ frames, tick, table }: XrView, nowMs: number): void {
    this.tick = tick;
    this.isEased = table === null; // what lies on the table is laid out for the very tick
    if (!frames) return;
    const [first] = frames;
    const before = this.recorded.findIndex((frame) => frame.tick === first?.tick);
    this.recorded = [...(before > 0 ? this.recorded.slice(before - 1, before) : []), ...frames];
    if (first && tick === null) this.live.add(first, nowMs);
    else this.live.clear();
  }

  at(nowMs: number): Frame | undefined {
    if (this.tick === null) return this.live.at(nowMs);
    const behind = this.tick - this.shown.tick;
    const eases = this.isEased && behind > 0 && behind < MAX_EASED_TICKS;
    const tick = this.tick - (eases ? behind * Math.exp((this.shown.atMs - nowMs) / EASE_MS) : 0);
    this.shown = { tick, atMs: nowMs };
    return frameAt(this.recorded, tick);
  }
}
