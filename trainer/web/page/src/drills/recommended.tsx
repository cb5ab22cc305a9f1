import type { DrillCard } from "../../messages.generated";
import { fieldsFor, onShow, withMode } from "../controls/fields";
import { type Station, useView } from "../station/station";
import { afterBreak } from "./programme";

/** The coach's drill, started for the rider who has just played, whoever started that session. */
export function Recommended({ station, drill }: { station: Station; drill: DrillCard }) {
  const isLive = useView(station, "contact") === "live";
  if (afterBreak(useView(station, "session"))) return null; // starting it would end the programme

  function start(): void {
    const { choices, seat, session, status } = station.view;
    const { rider, level, load_cap } = session?.settings ?? {};
    const wanted = withMode({ ...choices, level: choices.level ?? level }, drill.name, status?.offer);
    station.choose(onShow(wanted, fieldsFor(wanted, status?.offer)));
    station.commands.start(seat?.rider ? {} : { rider, load_cap }); // a profile may have been changed since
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
