// The programmes that come from the rider's plan, season and intervals.icu.
import type { Today } from "../../messages.generated";

export const TODAY = "today";
export const LEAGUE_MATCH = "league-match";
export const PLANNED_WORKOUT = "planned-workout";
export const OWN_PROGRAMMES: Record<string, string> = {
  [TODAY]: "Today's ride",
  [LEAGUE_MATCH]: "League match",
  [PLANNED_WORKOUT]: "Planned workout",
};

export function offered(today?: Today | null): string[] {
  return [
    ...(today?.programme === TODAY ? [TODAY] : []),
    ...(today?.fixture ? [LEAGUE_MATCH] : []),
    ...(today?.workout ? [PLANNED_WORKOUT] : []),
  ];
}
