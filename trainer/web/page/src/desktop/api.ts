// What only the station's own computer may ask of it.
import { useEffect, useState } from "preact/hooks";
import type { DesktopState, Finding, LauncherChoices } from "../../messages.generated";
import { json, request } from "../requests";
import { ON_OWN_SCREEN } from "../station/auth";
import { type Station, useView } from "../station/station";

export const addLauncher = (choices: LauncherChoices) =>
  json<DesktopState>("PUT", "desktop/launcher", choices);
export const removeLauncher = () => json<DesktopState>("DELETE", "desktop/launcher");
export const runChecks = () => json<Finding[]>("POST", "desktop/checks");
export const quit = () => request("POST", "desktop/quit");

/** Null on a phone and in a gym, and undefined until it is known. */
export function useDesktop(station: Station) {
  const [desktop, setDesktop] = useState<DesktopState | null | undefined>(ON_OWN_SCREEN ? undefined : null);
  const isLive = useView(station, "contact") === "live";
  const turn = useView(station, "seat")?.turn;
  useEffect(() => {
    if (ON_OWN_SCREEN && isLive)
      json<DesktopState | null>("GET", "desktop").then(setDesktop, () => undefined);
  }, [isLive, turn]);
  return [desktop, setDesktop] as const;
}
