// The gateway's routes for the signed-in rider's plan, season and progress.
import type { FormatName, LevelName, Progress, Training } from "../../messages.generated";
import { json } from "../requests";

export interface Availability {
  weeks: number;
  /** From Monday. 0 is a day off. */
  minutes: number[];
}
export interface Division {
  level: LevelName;
  format: FormatName;
}

export const getTraining = () => json<Training>("GET", "me/training");
export const getProgress = () => json<Progress>("GET", "me/progress");
export const makePlan = (given: Availability) => json<Training>("PUT", "me/plan", given);
export const changePlan = (given: Availability) => json<Training>("PATCH", "me/plan", given);
export const endPlan = () => json<Training>("DELETE", "me/plan");
export const joinLeague = (division: Division) => json<Training>("PUT", "me/league", division);
export const leaveLeague = () => json<Training>("DELETE", "me/league");
