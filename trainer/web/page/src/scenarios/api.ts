// The gateway's routes for scenarios. It alone says whether one can be played.
import type { FormatName, Scenario } from "../../messages.generated";
import { gamePath } from "../games/api";
import { json, request } from "../requests";

export function newScenario(format: FormatName, formations: { home?: string; away?: string } = {}) {
  const given = Object.entries({ format, ...formations }).filter(([, value]) => value);
  return json<Scenario>("GET", `scenarios/new?${new URLSearchParams(given)}`);
}

export const checkScenario = (scenario: Scenario | File) =>
  json<Scenario>("POST", "scenarios/check", scenario);
export const scenarioFile = (scenario: Scenario) => request("POST", "scenarios/file", scenario);
export const scenarioAt = (game: string, tick: number, player: number) =>
  json<Scenario>("GET", gamePath(game, `/scenario?tick=${Math.round(tick)}&player=${player}`));
