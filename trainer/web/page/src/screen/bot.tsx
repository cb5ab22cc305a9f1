// What the page says of whether a session is stored, and of who is playing it.
import type { SessionMessage } from "../../messages.generated";
import { isUnderWay, type Station, useView } from "../station/station";

export function whyNotStored({ bot }: SessionMessage): string {
  return bot
    ? "A bot played this, so it is not stored."
    : "A guest's session is not stored. Sign in to keep the next.";
}

export function BotPlaying({ station }: { station: Station }) {
  const session = useView(station, "session");
  if (!session?.bot || !isUnderWay(session)) return null;
  return (
    <p class="panel note bot">
      <b>A bot is playing</b> whenever you are not.{!session.recorded && " Its match is not stored."}
    </p>
  );
}
