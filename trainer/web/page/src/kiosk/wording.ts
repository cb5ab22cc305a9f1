// How a station, and trouble of any kind, is put to whoever is on shift.
import type { WallStation } from "../../messages.generated";
import { capitalised, sentence } from "../words";
import type { Gym } from "./gym";

export type Problem = [problem: string, fix: string];

const ABSENT: Record<Exclude<WallStation["presence"], "live">, Problem> = {
  silent: ["It has gone quiet.", "If this lasts, check its network cable or Wi-Fi."],
  lost: ["Its computer has dropped out.", "Check its power and network, then switch it off and on."],
  offline: ["It was shut down.", "Switch its computer on to use this bike."],
};
const SHUT_OUT: Partial<Record<Gym["contact"], Problem>> = {
  "no-gateway": [
    "The kiosk is not answering.",
    "Check its computer and the network. This page keeps trying. If both are well, reload it.",
  ],
  unjoined: ["This screen has not been let in.", "Open a link from “trainer kiosk links” on it."],
  stale: [
    "This screen's link is out of date.",
    "The staff's lasts a week. Open a new one from “trainer kiosk links” on it.",
  ],
};
const PHASES = { idle: "Free", playing: "Playing", paused: "Paused", finished: "Finished" };

export const isInSession = ({ phase }: WallStation) => phase === "playing" || phase === "paused";
export const isStoppable = (station: WallStation) => isInSession(station) || station.in_break;
export const isTaken = (station: WallStation) => isStoppable(station) || station.occupied;
export const hasMatch = (station: WallStation) => isInSession(station) && !station.private;

export function needsStaff(station: WallStation): boolean {
  if (station.presence !== "live") return station.presence !== "offline";
  // A bike that nobody is on goes to sleep, and is searched for: that is no fault.
  return Object.values(station.devices).some(
    ({ problem, state }) => problem && (state !== "searching" || isInSession(station)),
  );
}

export function problemsOf({ presence, devices }: WallStation): Problem[] {
  if (presence !== "live") return [ABSENT[presence]];
  return Object.entries(devices)
    .filter(([, device]) => device.problem)
    .map(([role, { problem, fix }]) => [`${capitalised(role)}: ${problem}`, sentence(fix ?? "")]);
}

export function gymProblem({ contact, overview }: Gym): Problem | undefined {
  if (contact !== "admitted") return SHUT_OUT[contact];
  if (!overview || overview.broker.state === "connected") return undefined;
  const { problem, fix } = overview.broker;
  return ["No bike can be heard.", [problem, fix].filter(Boolean).join(" · ") || "Looking for the broker…"];
}

export function stateOf({ presence, loading, phase, occupied, in_break }: WallStation): string {
  if (presence !== "live") return capitalised(presence);
  if (loading) return "Starting";
  if (in_break) return "Break";
  return occupied && phase === "idle" ? "In use" : PHASES[phase];
}

export function riderOf(station: WallStation): string {
  if (station.private) return "Private ride";
  return station.rider ?? (station.phase === "idle" ? "" : "Guest");
}

export function playOf({ mode, level, workout }: WallStation): string {
  return [mode, workout ?? level].flatMap((name) => (name ? [capitalised(name)] : [])).join(" · ");
}
