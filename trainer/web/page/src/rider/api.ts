// The gateway's routes for riders.
// Signing in and out are commands on the socket: `sign_in` {rider, pin?} and `sign_out`, between sessions.
// `sign_in` with the rider `guest` takes the station for a guest. Everything under `me` is the signed-in rider's.
import type { Listed, Me, PastReport, Sessions, Trend, Trends } from "../../messages.generated";
import { hasStatus, json } from "../requests";

export const GUEST = "guest";
/** A PIN is 4 to 12 digits. For an input's `pattern`. */
export const PIN_PATTERN = "[0-9]{4,12}";
const NOBODY_SIGNED_IN = 409;

export type {
  Best,
  Listed,
  Me,
  Sessions,
  StoredSession as PastRide,
  Summary,
} from "../../messages.generated";
export type Profile = Omit<Me, "locked" | "private">;
/** What is left out stays as it is. A null `pin` unlocks. A locked rider's new `pin` needs `current_pin`. */
export type Changes = Partial<Omit<Me, "name" | "locked">> & { pin?: string | null; current_pin?: string };

export const listRiders = () => json<Listed[]>("GET", "riders");
/** Joining does not sign in: send `sign_in` next. */
export const joinRider = (rider: Changes & { name: string }) => json<Me>("POST", "riders", rider);
export const changeMe = (changes: Changes) => json<Me>("PATCH", "me", changes);
/** Newest first. For more, ask again with `skip` set to how many you have. */
export const getSessions = (skip = 0) => json<Sessions>("GET", `me/sessions?skip=${skip}`);
export const getTrends = () => json<Trends>("GET", "me/trends");
export const getRatingsTrend = (group: string) =>
  json<Trend>("GET", `me/trends/ratings?group=${encodeURIComponent(group)}`);
const sessionUrl = (session: string) => `me/sessions/${encodeURIComponent(session)}`;
export const getReport = (session: string) => json<PastReport>("GET", sessionUrl(session));
export const fitUrl = (session: string) => `${sessionUrl(session)}/fit`;

/** Null when nobody is signed in, or a guest is. */
export function getMe(): Promise<Me | null> {
  return json<Me>("GET", "me").catch((error) => {
    if (hasStatus(error, NOBODY_SIGNED_IN)) return null;
    throw error;
  });
}
