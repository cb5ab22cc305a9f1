// A game's frames, fetched a minute at a time around the moment being watched.
import type { Frame, Lineup } from "../../messages.generated";
import { getFilm } from "../games/api";
import { frameAt } from "./tweening";

export const TICKS_PER_S = 60;
export const FRAME_TICKS = 12;

const REEL_ROWS = 300;
const KEPT_REELS = 6;
const RETRY_MS = 2000;
// The columns are those of trainer/review/frames.py.
const FRAME_COLUMNS = 9;
const PLAYER_COLUMNS = 10;
const NO_CUES = { arrow: null, check: null, effort: null, strength: 0 };

export class FrameCache {
  problem?: string;
  /** Each ends on the next one's first frame. The last used comes last. */
  private readonly reels = new Map<number, Frame[]>();
  private readonly spans = new Map<number, [first: number, last: number]>();
  private readonly asked = new Set<number>();
  private readonly lastReel: number;

  constructor(
    private readonly id: string,
    private readonly cast: Lineup,
    rows: number,
    private readonly arrived: () => void,
  ) {
    this.lastReel = Math.max(0, Math.ceil((rows - 1) / REEL_ROWS) - 1);
  }

  /** Undefined until that part of the film has come. */
  at(tick: number): Frame | undefined {
    const number = this.reelOf(tick);
    const reel = this.reel(number);
    if (!reel) return undefined;
    for (const beside of [number + 1, number - 1]) this.reel(beside);
    return frameAt(reel, tick);
  }

  /** The frames at hand from one tick to another, at most a minute later. */
  during(from: number, to: number): Frame[] {
    const [first, last] = [this.reelOf(from), this.reelOf(to)];
    const before = first === last ? [] : (this.reels.get(first)?.slice(0, -1) ?? []);
    return [...before, ...(this.reels.get(last) ?? [])].filter(({ tick }) => from <= tick && tick <= to);
  }

  /** Frames are evenly spaced unless the film jumps, so the guess is put right by the reels already seen. */
  private reelOf(tick: number): number {
    let number = Math.min(this.lastReel, Math.max(0, Math.floor(tick / FRAME_TICKS / REEL_ROWS)));
    while (number > 0 && tick < (this.spans.get(number)?.[0] ?? tick)) number--;
    while (number < this.lastReel && tick > (this.spans.get(number)?.[1] ?? tick)) number++;
    return number;
  }

  private reel(number: number): Frame[] | undefined {
    const reel = this.reels.get(number);
    if (reel) {
      this.reels.delete(number);
      this.reels.set(number, reel);
    } else if (number >= 0 && number <= this.lastReel && !this.asked.has(number) && this.asked.size < 2) {
      this.fetch(number);
    }
    return reel;
  }

  private async fetch(number: number): Promise<void> {
    this.asked.add(number);
    try {
      const reel = framesOf(this.cast, await getFilm(this.id, number * REEL_ROWS, REEL_ROWS + 1));
      this.reels.set(number, reel);
      this.spans.set(number, [reel[0]?.tick ?? 0, reel.at(-1)?.tick ?? 0]);
      for (const old of [...this.reels.keys()].slice(0, -KEPT_REELS)) this.reels.delete(old);
      this.problem = undefined;
    } catch (error) {
      this.problem = (error as Error).message;
      this.arrived();
      await new Promise((wake) => setTimeout(wake, RETRY_MS));
    }
    this.asked.delete(number);
    this.arrived();
  }
}

function framesOf(cast: Lineup, numbers: Float32Array): Frame[] {
  const width = FRAME_COLUMNS + cast.players.length * PLAYER_COLUMNS;
  return Array.from({ length: numbers.length / width }, (_, row) => {
    const cell = (column: number) => numbers[row * width + column] ?? 0;
    return {
      v: 1,
      tick: cell(0),
      clock_s: cell(0) / TICKS_PER_S,
      play: cast.plays[cell(1)] ?? "play",
      score: { home: cell(2), away: cell(3) },
      pitch: cast.pitch,
      ball: { x_m: cell(4), y_m: cell(5), z_m: cell(6), owner: cell(7) < 0 ? null : cell(7) },
      view_deg: cell(8),
      you: cast.you,
      cues: NO_CUES,
      players: cast.players.map(({ team, number, keeper }, id) => {
        const own = (column: number) => cell(FRAME_COLUMNS + id * PLAYER_COLUMNS + column);
        return {
          id,
          team,
          number,
          keeper,
          x_m: own(0),
          y_m: own(1),
          facing_deg: own(2),
          gaze_deg: own(3),
          hips_deg: own(4),
          move: cast.moves[own(5)] ?? "stand",
          move_phase: own(6),
          burst: own(7),
          energy: own(8),
          in_focus: own(9) > 0,
        };
      }),
    };
  });
}
