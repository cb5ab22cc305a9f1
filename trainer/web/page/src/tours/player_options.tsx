import type { Lineup, LineupPlayer } from "../../messages.generated";

const TEAMS = { home: "Home", away: "Away" };

/** A game's players for a `select`, by team and shirt. Each value is the player's id. */
export function PlayerOptions({ cast, only }: { cast: Lineup; only?: (player: number) => boolean }) {
  return cast.players
    .map((member, index) => ({ member, index }))
    .filter(({ index }) => !only || only(index))
    .sort((a, b) => b.member.team.localeCompare(a.member.team) || a.member.number - b.member.number)
    .map(({ member, index }) => (
      <option key={index} value={index}>
        {nameOf(member, index === cast.you)}
      </option>
    ));
}

function nameOf({ team, number, keeper }: LineupPlayer, isYou: boolean): string {
  return `${TEAMS[team]} ${number}${isYou ? " (you)" : keeper ? " (keeper)" : ""}`;
}
