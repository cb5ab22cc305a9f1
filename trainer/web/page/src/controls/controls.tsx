import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import { afterBreak } from "../drills/programme";
import { TEST } from "../question/test";
import { RiderBar } from "../rider/signed_in";
import { GAMES_LINK } from "../route";
import { SITUATIONS } from "../situations/mode";
import { type Station, useView } from "../station/station";
import { START_BUTTON } from "../station/stillness";
import { TodayCard } from "../training/today";
import { capitalised } from "../words";
import { buzzOnCheck } from "./buzz";
import { SessionChoices } from "./choices";
import { playByGamepad } from "./gamepad";
import { KeyLegend } from "./hints";
import { InputState } from "./input_state";
import { playByKeyboard, startByKeyboard } from "./keyboard";
import { Pad } from "./pad";
import { playByPointer } from "./pointer";
import { SaveGame } from "./save_game";
import { Thumbs } from "./thumbs";
import { UnsavedGame } from "./unsaved_game";

const NEXT_ACTION = { idle: "start", finished: "start", playing: "pause", paused: "resume" } as const;

/** Keep it mounted: it also takes over the page for a pad. */
export function Controls({ station }: { station: Station }) {
  const contact = useView(station, "contact");
  const padOnly = useView(station, "padOnly");
  const status = useView(station, "status");
  const session = useView(station, "session");
  const isJustFinished = useView(station, "isJustFinished");
  const isAsking = !!useView(station, "unconfirmedStart");
  const hands = useMemo(() => new InputState(station), [station]);

  const isFinished = session?.phase === "finished";
  const ready = contact === "live" && !status?.loading && !(isFinished && isJustFinished);
  const nextPart = afterBreak(session);
  const action = nextPart ? "skip" : NEXT_ACTION[session?.phase ?? "idle"];
  const playing = ready && action === "pause";
  const layout =
    session?.mode === TEST ? "looks-only" : session?.pedals_are_legs ? "one-thumb" : "two-thumbs";
  const act = () => (action === "start" ? station.start() : station.commands.send(action));
  // Someone whose picture has frozen presses a button on the bars to pause, and cannot see that the game has.
  const isBlind = action === "resume" && !!session?.pause_reason && !!status?.devices.headset?.problem;

  // Before the picture, so that a control works from the moment that it shows.
  useLayoutEffect(() => (playing ? hands.play() : undefined), [hands, playing]);
  useLayoutEffect(() => (playing ? playByKeyboard(station, hands) : undefined), [station, hands, playing]);
  useLayoutEffect(() => (playing ? playByPointer(hands) : undefined), [hands, playing]);
  useLayoutEffect(() => (playing ? buzzOnCheck(station, hands) : undefined), [station, hands, playing]);
  useEffect(() => playByGamepad(station, hands), [station, hands]);
  useLayoutEffect(() => startByKeyboard(station), [station]);
  useLayoutEffect(() => {
    if (!ready || isAsking) return;
    const press = isBlind ? () => station.commands.send("pause") : act;
    addEventListener(START_BUTTON, press);
    return () => removeEventListener(START_BUTTON, press);
  }, [ready, isAsking, action, isBlind]);

  const controls = (
    <>
      <fieldset
        class="card controls"
        data-next={action}
        data-held-off={isFinished && isJustFinished}
        disabled={!ready}
        aria-label="Session"
      >
        {action === "start" ? (
          <>
            {!padOnly && <RiderBar station={station} />}
            {!padOnly && <TodayCard station={station} />}
            <SessionChoices station={station} />
            {isFinished && <PedalsAfterFinish station={station} />}
          </>
        ) : (
          <>
            {playing && <Thumbs station={station} hands={hands} layout={layout} />}
            {!padOnly && !nextPart && session?.mode !== SITUATIONS && (
              <KeyLegend station={station} layout={layout} />
            )}
          </>
        )}
        {action !== "pause" && (
          <div class="keeping">
            {session?.id && <SaveGame station={station} savedAs={session.saved_as} />}
            <a class="button" href={GAMES_LINK}>
              Saved games
            </a>
          </div>
        )}
        {!padOnly && (
          <button type="button" class="pad-only" onClick={() => station.showPadOnly(true)}>
            Pad only
          </button>
        )}
        {/* Not where Start was, or a double click would end the match. A pad's thumbs would brush it in play. */}
        {action !== "start" && !(padOnly && playing) && (
          <button key={`stop ${isFinished}`} type="button" onClick={() => station.commands.send("stop")}>
            {nextPart ? "End the programme" : "Stop"}
          </button>
        )}
        {/* A new button at the finish, so that Pause's focus does not pass to Start, for Space to press. */}
        <button key={isFinished} type="button" class="primary" onClick={act}>
          {nextPart ? `Start ${nextPart} now` : capitalised(action)}
        </button>
      </fieldset>
      <UnsavedGame station={station} />
    </>
  );
  return padOnly ? <Pad station={station}>{controls}</Pad> : controls;
}

/** They start nothing over a report until a person says so. */
function PedalsAfterFinish({ station }: { station: Station }) {
  const canStartIt = useView(station, "next")?.on_pedals;
  const isSaved = !!useView(station, "session")?.saved_as;
  if (useView(station, "status")?.pedal_to_start)
    return (
      <p class="note armed" role="status">
        Pedalling now starts the next session.{!isSaved && " Save this game first if you want it."}
      </p>
    );
  return canStartIt ? (
    <button type="button" onClick={() => station.commands.choose({})}>
      Let the pedals start
    </button>
  ) : null;
}
