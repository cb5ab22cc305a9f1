// What the editor's gestures do to a scenario. Each gives a new one.
import type { Scenario, ScenarioBall, ScenarioPlayer, TeamName } from "../../messages.generated";

export type Spot = [x: number, y: number];
/** Such as `home:8`. */
export type Shirt = string;

export const TEAMS: TeamName[] = ["home", "away"];
const CLEAR_M = 4; // of everyone else, for a new player

export const teamOf = (who: Shirt) => who.split(":")[0] as TeamName;
export const nameOf = (who: Shirt) => `${teamOf(who) === "home" ? "Home" : "Away"} ${who.split(":")[1]}`;
export const upfield = (team: TeamName) => (team === "home" ? 1 : -1);
export const apartM = ([x, y]: Spot, [toX, toY]: Spot) => Math.hypot(toX - x, toY - y);

export function playersOf(scenario: Scenario): Map<Shirt, ScenarioPlayer> {
  return new Map(
    TEAMS.flatMap((team) => scenario[team].players.map((each) => [`${team}:${each.number}`, each] as const)),
  );
}

export function nearest(scenario: Scenario, to: Spot, withinM: number): Shirt | undefined {
  const near = [...playersOf(scenario)].filter(([, { at_m }]) => apartM(at_m, to) <= withinM);
  return near.sort(([, a], [, b]) => apartM(a.at_m, to) - apartM(b.at_m, to))[0]?.[0];
}

/** Where the drawn pass goes: a space, or a team-mate at the end of any run. */
export function passEnd(scenario: Scenario): Spot | undefined {
  const mate = playersOf(scenario).get(scenario.ball.pass_to ?? "");
  return mate?.run_to_m ?? mate?.at_m ?? scenario.ball.pass_to_m ?? undefined;
}

export function changed(scenario: Scenario, who: Shirt, change: Partial<ScenarioPlayer>): Scenario {
  const player = playersOf(scenario).get(who);
  return withPlayers(scenario, teamOf(who), (all) =>
    all.map((each) => (each === player ? { ...each, ...change } : each)),
  );
}

/** He then plays where he is put. */
export const moved = (scenario: Scenario, who: Shirt, at_m: Spot) =>
  changed(scenario, who, { at_m, usual_m: undefined });

/** It takes the place of the way that he was going. With none, he stands. */
export const withRun = (scenario: Scenario, who: Shirt, run_to_m?: Spot) =>
  changed(scenario, who, { run_to_m, velocity_mps: undefined, facing_deg: undefined });

export function withBallAt(scenario: Scenario, at_m: Spot, snapM: number): Scenario {
  const holder = nearest(scenario, at_m, snapM);
  return holder ? heldBy(scenario, holder) : { ...scenario, ball: { at_m } };
}

/** The drawn pass stays, if he can still play it. */
export function heldBy(scenario: Scenario, held_by: Shirt): Scenario {
  const { ball, you } = scenario;
  const keeps =
    ball.held_by && teamOf(ball.held_by) === teamOf(held_by) && ![you, ball.pass_to].includes(held_by);
  return { ...scenario, ball: keeps ? { ...ball, held_by } : { held_by } };
}

/** To the team-mate there, or else into the space. */
export function withPass(scenario: Scenario, held_by: Shirt, to: Spot, snapM: number): Scenario {
  const there = nearest(scenario, to, snapM);
  const isMate = there && there !== held_by && teamOf(there) === teamOf(held_by);
  const end: ScenarioBall = isMate ? { pass_to: there } : { pass_to_m: to };
  return { ...scenario, ball: { held_by, ...end, lofted: scenario.ball.lofted } };
}

export const withoutPass = (scenario: Scenario): Scenario => ({
  ...scenario,
  ball: { held_by: scenario.ball.held_by },
});

export function asYou(scenario: Scenario, you: Shirt): Scenario {
  return { ...(scenario.ball.held_by === you ? withoutPass(scenario) : scenario), you };
}

/** With the lowest free number, on a clear spot in his own half. */
export function withNewPlayer(scenario: Scenario, team: TeamName): [Scenario, Shirt] {
  let [number, place] = [2, 0];
  while (scenario[team].players.some((each) => each.number === number)) number += 1;
  const spot = (): Spot => [
    -upfield(team) * CLEAR_M * (1 + Math.floor(place / 7)),
    CLEAR_M * ((place % 7) - 3),
  ];
  while (place < 34 && nearest(scenario, spot(), CLEAR_M)) place += 1;
  return [withPlayers(scenario, team, (all) => [...all, { number, at_m: spot() }]), `${team}:${number}`];
}

/** A ball that he had stays where he stood, and a pass to him goes. */
export function without(scenario: Scenario, who: Shirt): Scenario {
  const player = playersOf(scenario).get(who);
  let { ball } = scenario.ball.pass_to === who ? withoutPass(scenario) : scenario;
  if (ball.held_by === who) ball = { at_m: player?.at_m };
  if (ball.played_by === who) ball = { ...ball, played_by: undefined, meant_for: undefined };
  if (ball.meant_for === who) ball = { ...ball, meant_for: undefined };
  return withPlayers({ ...scenario, ball }, teamOf(who), (all) => all.filter((each) => each !== player));
}

function withPlayers(
  scenario: Scenario,
  team: TeamName,
  change: (all: ScenarioPlayer[]) => ScenarioPlayer[],
): Scenario {
  return { ...scenario, [team]: { ...scenario[team], players: change(scenario[team].players) } };
}
