// The gateway's routes for riders. Each function rejects with a RiderError whose message is fit to show.
// Signing in and out are commands on the socket: `sign_in` {rider, pin?} and `sign_out`, between sessions.
// `sign_in` with the rider `guest` takes the station for a guest. Everything under `me` is the signed-in rider's.
import type { Listed, Me, Sessions, Trends } from "../../messages.generated";

/** A PIN is 4 to 12 digits. For an input's `pattern`. */
export const PIN_PATTERN = "[0-9]{4,12}";
const NOBODY_SIGNED_IN = 409;
const NO_STATION = "The station does not answer. Check that it is running, and try again.";

export type {
  Best,
  Listed,
  Me,
  Sessions,
  StoredSession as PastRide,
  Summary,
  TrendPoint,
  Trends,
} from "../../messages.generated";
export type Profile = Omit<Me, "locked" | "private">;
/** What is left out stays as it is. A null `pin` unlocks. */
export type Changes = Partial<Omit<Me, "name" | "locked">> & { pin?: string | null };

export class RiderError extends Error {
  /** 503: the records cannot be reached just now, so offer to ride as a guest. 0: nor can the station. */
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

export const listRiders = () => json<Listed[]>("GET", "riders");
/** Joining does not sign in: send `sign_in` next. */
export const joinRider = (rider: Changes & { name: string }) => json<Me>("POST", "riders", rider);
export const changeMe = (changes: Changes) => json<Me>("PATCH", "me", changes);
/** Newest first. For more, ask again with `skip` set to how many you have. */
export const getSessions = (skip = 0) => json<Sessions>("GET", `me/sessions?skip=${skip}`);
export const getTrends = () => json<Trends>("GET", "me/trends");
/** For the `href` of a link with `download`. */
export const fitUrl = (session: string) => `me/sessions/${encodeURIComponent(session)}/fit`;

/** Null when nobody is signed in, or a guest is. */
export function getMe(): Promise<Me | null> {
  return json<Me>("GET", "me").catch((error) => {
    if (error instanceof RiderError && error.status === NOBODY_SIGNED_IN) return null;
    throw error;
  });
}

async function json<T>(method: string, url: string, body?: object): Promise<T> {
  const sent = body ? new Blob([JSON.stringify(body)], { type: "application/json" }) : null;
  const answer = await fetch(url, { method, body: sent }).catch(unanswered);
  if (answer.ok) return answer.json().catch(unanswered);
  const isJson = answer.headers.get("Content-Type")?.includes("json"); // the access guard answers in plain text
  throw new RiderError(isJson ? (await answer.json()).error : await answer.text(), answer.status);
}

function unanswered(): never {
  throw new RiderError(NO_STATION, 0);
}
