import { useCallback } from "preact/hooks";
import { DrillResult } from "../drills/summary";
import { Problem } from "../games/use_request";
import { CoachsReport } from "../report/report";
import { linkTo } from "../route";
import { Grades } from "../situations/summary";
import type { Station } from "../station/station";
import { getReport } from "./api";
import { Ride, speedOf } from "./ride";
import { Sheet } from "./sheet";
import { useFetched } from "./use_fetched";

/** A stored session, as it was shown at its finish. */
export function PastReport({ station, id }: { station: Station; id: string }) {
  const get = useCallback(() => getReport(id), [id]);
  const { value, problem } = useFetched(station, get);
  const { session, report } = value ?? {};
  return (
    <Sheet station={station} title="Report" back={linkTo("history")} isWide={!!report?.pitch}>
      <Problem text={problem} />
      {session && (
        <div class="past-report">
          <ul class="rides" aria-label="Ride">
            <Ride ride={session} isOpen />
          </ul>
          {session.drill && <DrillResult drill={session.drill} />}
          {session.situations && <Grades summary={session.situations} speed={speedOf(session)} />}
          {report?.pitch && session.ratings ? (
            <CoachsReport
              report={report}
              ratings={session.ratings}
              pitch={report.pitch}
              mode={String(session.settings.mode)}
              drill={session.drill?.title}
            />
          ) : (
            !session.situations && <p class="card faint">{NO_REPORT[session.state]}</p>
          )}
        </div>
      )}
    </Sheet>
  );
}

const NO_REPORT = {
  riding: "The coach reports once this session has finished.",
  interrupted: "This session never finished, so the coach made no report.",
  finished: "No coach's report is stored with this session.",
};
