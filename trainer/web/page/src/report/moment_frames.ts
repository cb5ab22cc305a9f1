// A report's moment as frames, and the course of its replay: through the rider's eyes, then from above.
import type { Frame, FramePlayer, Moment, Pitch } from "../../messages.generated";
import { wrapDeg } from "../angles";
import type { Framing } from "../pitch/from_above";
import { FRAME_TICKS, TICKS_PER_S } from "../review/frame_cache";
import { frameAt } from "../review/tweening";
import { NO_CUES } from "../station/playback";
import { metresBetween } from "./upfield";

export type ReplayView = "eyes" | "above";

const GAZES_PER_S = 20;
const HOLD_S: Record<ReplayView, number> = { eyes: 1.2, above: 2.5 }; // at the question or the choice
const REACH_M = { least: 11, most: 45, margin: 1.25 };

export class MomentFrames {
  readonly lengthS: number;
  private readonly frames: Frame[];

  constructor(
    readonly moment: Moment,
    pitch: Pitch,
  ) {
    const upfieldDeg = moment.players[moment.you]?.team === "away" ? 180 : 0;
    this.frames = moment.frames.map(({ ball: [x_m, y_m, z_m], players }, row) => ({
      v: 1,
      tick: row * FRAME_TICKS,
      clock_s: moment.clock_s,
      play: "play",
      score: { home: 0, away: 0 },
      pitch,
      ball: { x_m, y_m, z_m, owner: null },
      players: moment.players.flatMap((who, id) =>
        players[id] ? [placed(id, who, players[id], moment.moves)] : [],
      ),
      you: moment.you,
      view_deg: upfieldDeg,
      cues: NO_CUES,
      others_hidden: false,
    }));
    this.lengthS = (this.frames.at(-1)?.tick ?? 0) / TICKS_PER_S;
  }

  at(timeS: number): Frame | undefined {
    const frame = frameAt(this.frames, timeS * TICKS_PER_S);
    const looking = (player: FramePlayer) =>
      player.id === frame?.you ? { ...player, gaze_deg: this.gazeDeg(timeS) ?? player.gaze_deg } : player;
    return frame && { ...frame, players: frame.players.map(looking) };
  }

  /** Attacking up the page, like the receptions, and far enough out to hold the marked player. */
  get framing(): Framing {
    const { marked, you, at_s } = this.moment;
    const frame = this.at(at_s);
    const [me, him] = [frame?.players[you], frame?.players[marked ?? you]];
    const wantedM = me && him ? REACH_M.margin * metresBetween(me, him) : 0;
    const reachM = Math.min(REACH_M.most, Math.max(REACH_M.least, wantedM));
    return { upDeg: frame?.view_deg ?? 0, reachM, marked };
  }

  /** How far into the frames a replay is after so long. Undefined once it is over. */
  timeAfter(playedS: number, view: ReplayView): number | undefined {
    const timeS = playedS - Math.max(0, Math.min(HOLD_S[view], playedS - this.moment.at_s));
    return timeS > this.lengthS ? undefined : timeS;
  }

  private gazeDeg(timeS: number): number | undefined {
    const gazes = this.moment.gaze_deg;
    const place = Math.min(gazes.length - 1, timeS * GAZES_PER_S);
    const [from, to] = [gazes[Math.floor(place)], gazes[Math.ceil(place)]];
    return from === undefined || to === undefined ? undefined : from + wrapDeg(to - from) * (place % 1);
  }
}

function placed(
  id: number,
  who: Moment["players"][number],
  [x_m, y_m, facing_deg, move, percent]: Moment["frames"][number]["players"][number],
  moves: string[],
): FramePlayer {
  const body = { facing_deg, hips_deg: facing_deg, gaze_deg: facing_deg };
  const motion = { move: moves[move] ?? "stand", move_phase: percent / 100 };
  return { id, ...who, x_m, y_m, ...body, ...motion, burst: 100, energy: 100, in_focus: false };
}
