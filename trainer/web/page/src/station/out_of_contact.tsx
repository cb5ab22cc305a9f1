// What a phone is told while it cannot reach its station, or has not joined it.
import { createPortal } from "preact";
import type { Contact } from "./view";

const SHUT_OUT: Partial<Record<Contact, [problem: string, fix: string]>> = {
  unjoined: ["Scan the code", "It is on the station's own screen, under “Join with a phone”."],
  stale: [
    "Scan the code again",
    "This phone is signed out: the station makes a new code for each rider, and each time it starts.",
  ],
};
export const AWAY: Partial<Record<Contact, string>> = {
  connecting: "Connecting…",
  "no-gateway":
    "Reconnecting… Check the Wi-Fi, and that the station is running. If both are, reload this page.",
  "no-broker":
    "This bike is on, but has lost its link to the server. Reconnecting… If this lasts, tell the staff.",
  silent: "The station is silent. Reconnecting…",
  offline: "The station has shut down.",
  lost: "The station lost its link to the server. Reconnecting…",
};

export function isShutOut(contact: Contact): boolean {
  return contact in SHUT_OUT;
}

export function ShutOut({ contact }: { contact: Contact }) {
  const [problem, fix] = SHUT_OUT[contact] ?? [];
  return createPortal(
    <div class="whole-page shut-out" role="alert">
      <h1>{problem}</h1>
      <p>{fix}</p>
    </div>,
    document.body,
  );
}

export function Opening() {
  return (
    <p class="whole-page shut-out" role="status">
      {AWAY.connecting}
    </p>
  );
}
