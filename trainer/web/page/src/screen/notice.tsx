import { type Station, useView } from "../station/station";

export function Notice({ station }: { station: Station }) {
  const notice = useView(station, "hud")?.notice;
  return notice ? <p class={notice.scorer ? `goal ${notice.scorer}` : "stoppage"}>{notice.text}</p> : null;
}
