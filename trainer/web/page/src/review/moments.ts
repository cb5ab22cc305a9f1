// Moving among a game's moments, and naming its times and players.
import type { Lineup } from "../../messages.generated";
import { minutesAndSeconds } from "../words";
import { TICKS_PER_S } from "./frame_cache";

/** The next after a tick, or with -1 the last before it. */
export function beside<T extends { tick: number }>(moments: T[], tick: number, way: 1 | -1): T | undefined {
  const beyond = moments.filter((moment) => (moment.tick - tick) * way > 0);
  return beyond.at(way > 0 ? 0 : -1);
}

export function who(cast: Lineup, player: number | null): string {
  const member = cast.players[player ?? -1];
  return !member ? "space" : player === cast.you ? "you" : `${member.team} ${member.number}`;
}

/** Such as `01:07.4`. */
export function clock(tick: number): string {
  const tenths = Math.round((tick * 10) / TICKS_PER_S);
  return `${minutesAndSeconds(tenths / 10)}.${tenths % 10}`;
}
