// A page on another device gets in with the token from the QR code, which the gateway swaps for a cookie.
export type Admission = "admitted" | "unjoined" | "stale" | "no-gateway" | "no-broker";

export const ON_OWN_SCREEN = ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);
const ANSWER_LIMIT_MS = 4000;
const UNAUTHORISED = 401;

let scanned: string | undefined;

/** With no token given, it offers the one just scanned, or else its cookie. */
export async function askToJoin(offered = scannedToken()): Promise<Admission> {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), ANSWER_LIMIT_MS);
  const answer = await fetch("join", {
    method: "POST",
    headers: offered ? { Authorization: `Bearer ${offered}` } : {},
    signal: patience.signal,
  }).catch(() => undefined);
  clearTimeout(timer);
  if (answer?.ok) {
    scanned = undefined;
    return "admitted";
  }
  if (answer?.status === UNAUTHORISED)
    return answer.headers.get("WWW-Authenticate")?.includes("invalid_token") ? "stale" : "unjoined";
  return "no-gateway";
}

/** It is taken out of the address bar, so that it is not bookmarked, shared or photographed. */
export function scannedToken(): string | undefined {
  const token = /^#join=([\w-]{1,100})/.exec(location.hash)?.[1];
  if (token) history.replaceState(null, "", location.pathname);
  scanned = token ?? scanned;
  return scanned;
}
