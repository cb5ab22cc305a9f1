// The moments worth jumping to, and what to call them.
import type { Event, GameEvents, Lineup } from "../../messages.generated";
import { capitalised, minutesAndSeconds } from "../words";
import { TICKS_PER_S } from "./frame_cache";

// These come every second or two, and would bury the rest.
const ROUTINE = ["touch", "pass", "reception", "recovery", "long_kick", "fake", "missed_tackle"];

export interface Moments {
  /** All but the routine, with every pass and reception of yours. */
  events: Event[];
  receptions: Event[];
  /** Of a drill: each verdict. */
  reps: Event[];
}

/** The coach's calls were to the game's own player, who is `coached`. */
export function momentsOf(story: GameEvents, you: number | null, coached: number | null): Moments {
  const isYours = ({ player, kind }: Event) => player !== null && player === you && kind !== "touch";
  const counts = (event: Event) =>
    event.kind === "check"
      ? you === coached
      : isYours(event) || !ROUTINE.includes(event.kind) || (coached === null && event.kind === "pass");
  const events = story.events.filter(counts).sort((a, b) => a.tick - b.tick);
  return {
    events,
    receptions: events.filter((event) => isYours(event) && event.kind === "reception"),
    reps: events.filter(({ kind }) => kind === "rep"),
  };
}

/** The next after a tick, or with -1 the last before it. */
export function beside<T extends { tick: number }>(moments: T[], tick: number, way: 1 | -1): T | undefined {
  const beyond = moments.filter((moment) => (moment.tick - tick) * way > 0);
  return beyond.at(way > 0 ? 0 : -1);
}

export function who(cast: Lineup, player: number | null): string {
  const member = cast.players[player ?? -1];
  return !member ? "space" : player === cast.you ? "you" : `${member.team} ${member.number}`;
}

export function happening(
  cast: Lineup,
  { kind, player, other, team, side, rep, success, reason }: Event,
): string {
  if (kind === "rep") return `${success ? "✓" : "✗"} Rep ${rep} ${success ? "won" : "lost"}: ${reason}`;
  if (kind === "check") return `CHECK! over your ${side} shoulder`;
  const link = { pass: "to", reception: "from", tackle: "on", foul: "on" }[kind];
  const by = player === null ? team : who(cast, player);
  const whom = link && other !== null ? `, ${link} ${who(cast, other)}` : "";
  return `${capitalised(kind)}${by ? `: ${by}` : ""}${whom}`;
}

/** Such as `01:07.4`. */
export function clock(tick: number): string {
  const tenths = Math.round((tick * 10) / TICKS_PER_S);
  return `${minutesAndSeconds(tenths / 10)}.${tenths % 10}`;
}
