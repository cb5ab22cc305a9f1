// A page on another device gets in with the token from the QR code, which the gateway swaps for a cookie.
export type Admission = "admitted" | "unjoined" | "stale" | "no-gateway";

export const ON_OWN_SCREEN = ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);
const ANSWER_LIMIT_MS = 4000;
const UNAUTHORISED = 401;

let scanned: string | undefined;

export async function askToJoin(): Promise<Admission> {
  takeTokenFromAddress();
  const offered = scanned;
  const answer = await fetch("join", {
    method: "POST",
    headers: offered ? { Authorization: `Bearer ${offered}` } : {},
    signal: AbortSignal.timeout(ANSWER_LIMIT_MS),
  }).catch(() => undefined);
  if (answer?.ok) {
    scanned = undefined;
    return "admitted";
  }
  if (answer?.status === UNAUTHORISED)
    return answer.headers.get("WWW-Authenticate")?.includes("invalid_token") ? "stale" : "unjoined";
  return "no-gateway";
}

/** Out of the address bar, so that it is not bookmarked, shared or photographed. */
function takeTokenFromAddress(): void {
  const token = /^#join=([\w-]{1,100})/.exec(location.hash)?.[1];
  if (!token) return;
  scanned = token;
  history.replaceState(null, "", location.pathname);
}
