// What is said between reps. While one is live the picture is left clear.
import { Keys, useHints } from "../controls/hints";
import { type Station, useView } from "../station/station";
import { Mark } from "./results";

const BRIEF_S = 5; // before the whistle, when the last verdict gives way to the brief
const GET_SET_S = 3;

export function DrillCall({ station }: { station: Station }) {
  const session = useView(station, "session");
  const drill = useView(station, "hud")?.drill;
  const hints = useHints(station, "one-thumb");
  if (!drill || session?.phase !== "playing" || drill.stage === "live") return null;
  const { stage, verdict, starts_in_s } = drill;
  const isSet = stage === "waiting" && (starts_in_s ?? 0) <= GET_SET_S;
  const isBriefing = stage === "waiting" && (!verdict || (starts_in_s ?? 0) <= BRIEF_S);
  return (
    <section class="drill-call" aria-label="Drill" data-stage={stage} data-set={isSet}>
      {stage === "replay" && <p class="replay-badge">Slow replay</p>}
      {verdict && !isBriefing && (
        <p class="rep-verdict" role="status" data-success={verdict.success}>
          <Mark success={verdict.success} />
          {drill.verdict_line}
        </p>
      )}
      {stage === "waiting" && starts_in_s !== null && (
        <p class="drill-brief">
          <strong role="timer" aria-label="Seconds to the whistle">
            {starts_in_s}
          </strong>
          {isBriefing ? drill.brief : <small>to the next</small>}
        </p>
      )}
      {(drill.can_replay || stage === "replay") && (
        <button type="button" class="ask-replay" onClick={() => station.commands.send("replay")}>
          {stage === "replay" ? "End replay" : "Slow replay"}{" "}
          <span>
            or pass: <Keys names={hints.first("pass")} />
          </span>
        </button>
      )}
    </section>
  );
}
