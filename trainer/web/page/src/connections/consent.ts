// Strava sends the rider back to the page, with its answer in the address.
import { linkTo } from "../route";

let consent: Record<string, string> | undefined;

/** Before the page is drawn. The code is not left in the address, or in the browser's history. */
export function noteConsent(): void {
  const query = new URLSearchParams(location.search);
  if (!query.has("state")) return;
  consent = Object.fromEntries(query);
  history.replaceState(null, "", location.pathname + linkTo("connections"));
}

export function takeConsent(): Record<string, string> | undefined {
  const taken = consent;
  consent = undefined;
  return taken;
}
