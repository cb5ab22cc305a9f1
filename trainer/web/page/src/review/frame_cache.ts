// A game's frames, fetched a minute at a time around the moment being watched.
import type { Frame, Lineup } from "../../messages.generated";
import { getFrames } from "../games/api";
import { NO_CUES } from "../station/playback";
import { frameAt } from "./tweening";

export const TICKS_PER_S = 60;
export const FRAME_TICKS = 12;

const CHUNK_ROWS = 300;
const KEPT_CHUNKS = 6;
const RETRY_MS = 2000;
// The columns are those of trainer/review/frames.py.
const FRAME_COLUMNS = 9;
const PLAYER_COLUMNS = 10;

export class FrameCache {
  problem?: string;
  /** Each ends on the next one's first frame. The last used comes last. */
  private readonly chunks = new Map<number, Frame[]>();
  private readonly spans = new Map<number, [first: number, last: number]>();
  private readonly asked = new Set<number>();
  private readonly lastChunk: number;

  constructor(
    private readonly id: string,
    private readonly cast: Lineup,
    rows: number,
    private readonly arrived: () => void,
  ) {
    this.lastChunk = Math.max(0, Math.ceil((rows - 1) / CHUNK_ROWS) - 1);
  }

  /** Undefined until that part of the recording has come. */
  at(tick: number): Frame | undefined {
    const number = this.chunkOf(tick);
    const chunk = this.chunk(number);
    if (!chunk) return undefined;
    for (const beside of [number + 1, number - 1]) this.chunk(beside);
    return frameAt(chunk, tick);
  }

  /** The frames at hand from one tick to another, at most a minute later. */
  during(from: number, to: number): Frame[] {
    const [first, last] = [this.chunkOf(from), this.chunkOf(to)];
    const before = first === last ? [] : (this.chunks.get(first)?.slice(0, -1) ?? []);
    return [...before, ...(this.chunks.get(last) ?? [])].filter(({ tick }) => from <= tick && tick <= to);
  }

  /** Frames are evenly spaced unless the recording jumps, so the guess is put right by the chunks already seen. */
  private chunkOf(tick: number): number {
    let number = Math.min(this.lastChunk, Math.max(0, Math.floor(tick / FRAME_TICKS / CHUNK_ROWS)));
    while (number > 0 && tick < (this.spans.get(number)?.[0] ?? tick)) number--;
    while (number < this.lastChunk && tick > (this.spans.get(number)?.[1] ?? tick)) number++;
    return number;
  }

  private chunk(number: number): Frame[] | undefined {
    const chunk = this.chunks.get(number);
    if (chunk) {
      this.chunks.delete(number);
      this.chunks.set(number, chunk);
    } else if (number >= 0 && number <= this.lastChunk && !this.asked.has(number) && this.asked.size < 2) {
      this.fetch(number);
    }
    return chunk;
  }

  private async fetch(number: number): Promise<void> {
    this.asked.add(number);
    try {
      const chunk = framesOf(this.cast, await getFrames(this.id, number * CHUNK_ROWS, CHUNK_ROWS + 1));
      this.chunks.set(number, chunk);
      this.spans.set(number, [chunk[0]?.tick ?? 0, chunk.at(-1)?.tick ?? 0]);
      for (const old of [...this.chunks.keys()].slice(0, -KEPT_CHUNKS)) this.chunks.delete(old);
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
      others_hidden: false,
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
