import type { DrillCard } from "../../messages.generated";
import { fieldsFor, onShow, withMode } from "../controls/fields";
import { type Station, useView } from "../station/station";
import { afterBreak } from "./programme";

/** The coach's drill, started for the rider who has just played, whoever started that session. */
export function Recommended({ station, drill }: { station: Station; drill: DrillCard }) {
  const isLive = useView(station, "contact") === "live";
  if (afterBreak(useView(station, "session"))) return null; // starting it would end the programme

  function start(): void {
    const { choices, session, status } = station.view;
    const { rider, level, load_cap } = session?.settings ?? {};
    const wanted = withMode({ ...choices, level: choices.level ?? level }, drill.name, status?.offer);
    const shown = onShow(wanted, fieldsFor(wanted, status?.offer));
    const isSameRider = !choices.rider || choices.rider === rider;
    station.choose({ ...shown, rider: choices.rider ?? rider });
    station.start(isSameRider ? { load_cap } : {});
  }

  return (
    <div class="card recommended">
      <p>
        <small>The drill for it</small> <b>{drill.title}</b> {drill.brief}
      </p>
      <button type="button" class="primary" disabled={!isLive} onClick={start}>
        Play {drill.title}
      </button>
    </div>
  );
}
