import { useEffect } from "preact/hooks";
import { asMode, OUTRIDER } from "../controls/fields";
import { type Station, useView } from "../station/station";

/** Chooses it at the station, so that the headset's menu and the launcher have it too. */
export function useFirstRide(station: Station) {
  const status = useView(station, "status");
  const isPaired = useView(station, "pairing")?.devices.some(({ paired }) => paired === "bike");
  const hasBike = status?.devices.bike?.state === "connected" || isPaired;
  const mode = hasBike ? OUTRIDER : "match";
  const isLoading = status?.loading;
  useEffect(() => {
    if (!isLoading) station.commands.choose({ ...asMode(mode), level: "recreational" });
  }, [mode, isLoading]);
  return { hasBike, isChosen: useView(station, "next")?.chosen.mode === mode };
}
