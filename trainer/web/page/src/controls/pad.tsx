// The whole page as a controller, for a phone beside a bigger screen.
import { type ComponentChildren, createPortal } from "preact";
import type { SessionMessage } from "../../messages.generated";
import { DrillCall } from "../drills/call";
import { Programme } from "../drills/programme";
import { Results } from "../drills/results";
import { DrillSummary } from "../drills/summary";
import { Question } from "../question/question";
import { Ratings } from "../report/ratings";
import { ConfirmBike } from "../rider/pairing";
import { RiderBar } from "../rider/signed_in";
import { DeviceWarnings, Refusal } from "../screen/alerts";
import { BotPlaying } from "../screen/bot";
import { SITUATIONS } from "../situations/mode";
import { Summary } from "../situations/summary";
import { AWAY } from "../station/out_of_contact";
import { type Station, useView } from "../station/station";

const MOST_MARKS = 10;

export function Pad({ station, children }: { station: Station; children: ComponentChildren }) {
  const contact = useView(station, "contact");
  const session = useView(station, "session");
  const loading = useView(station, "status")?.loading;
  const notice = AWAY[contact] ?? (loading ? "The engine is loading." : session?.pause_reason);
  const isBetweenSessions = session?.phase === "idle" || session?.phase === "finished";
  const isRated = useView(station, "ratings")?.session === session?.id;
  const wasSituations = session?.mode === SITUATIONS;
  return createPortal(
    <div class="whole-page pad">
      <div class="pad-figures">
        <strong>{standing(session)}</strong>
        {!wasSituations && <Legs station={station} />}
        <button type="button" onClick={() => station.showPadOnly(false)}>
          {session?.phase === "finished" && !wasSituations ? "Show report" : "Show match"}
        </button>
      </div>
      {/* Above all that comes and goes, so that its links stay under the finger. */}
      {isBetweenSessions && <RiderBar station={station} />}
      {notice && <p role="alert">{notice}</p>}
      {contact === "live" && <Refusal station={station} />}
      <BotPlaying station={station} />
      {!wasSituations && <ConfirmBike station={station} />}
      {session?.phase !== "playing" && !wasSituations && <DeviceWarnings station={station} />}
      {session?.drill && session.phase !== "finished" && (
        <div class="pad-drill">
          <Results drill={session.drill} most={MOST_MARKS} />
          <DrillCall station={station} />
        </div>
      )}
      {session?.phase !== "playing" && <Programme station={station} />}
      <DrillSummary station={station} />
      <Summary station={station} />
      {session?.phase === "finished" && isRated && !wasSituations && <Ratings station={station} />}
      {children}
      <Question station={station} />
    </div>,
    document.body,
  );
}

function standing(session?: SessionMessage): string {
  if (session?.drill)
    return session.drill.open_ended
      ? `Rep ${session.drill.rep}`
      : `${session.drill.rep}/${session.drill.reps}`;
  return session?.id ? `${session.score.home}–${session.score.away}` : "Ready";
}

function Legs({ station }: { station: Station }) {
  const telemetry = useView(station, "telemetry");
  return (
    <>
      <strong>
        {telemetry?.power_w ?? "–"} <small>W</small>
      </strong>
      <progress aria-label="Tank" value={telemetry?.tank ?? 0} />
    </>
  );
}
