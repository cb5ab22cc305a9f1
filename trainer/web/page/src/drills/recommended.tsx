import type { DrillCard } from "../../messages.generated";
import { asMode } from "../controls/fields";
import { type Station, useView } from "../station/station";
import type { Choices, View } from "../station/view";
import { afterBreak } from "./programme";

/** The coach's drill, for the rider who has just played, whoever started that session. */
export function Recommended({ station, drill }: { station: Station; drill: DrillCard }) {
  const isLive = useView(station, "contact") === "live";
  const isJustFinished = useView(station, "isJustFinished");
  if (afterBreak(useView(station, "session"))) return null; // starting it would end the programme
  return (
    <div class="card recommended">
      <p>
        <small>The drill for it</small> <b>{drill.title}</b> {drill.brief}
      </p>
      <button
        type="button"
        class="primary"
        disabled={!isLive || isJustFinished}
        onClick={() => station.start({ ...asLastPlayed(station.view), ...asMode(drill.name) })}
      >
        Play {drill.title}
      </button>
    </div>
  );
}

/** Staff, or any other client, may have started it for someone who never signed in. */
function asLastPlayed({ session, next }: View): Choices {
  const { rider, level, load_cap } = session?.settings ?? {};
  if (!rider || rider === next?.settings.rider) return {};
  return { rider, level, ...(!session?.gentle && { load_cap }) };
}
