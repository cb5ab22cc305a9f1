import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { afterBreak } from "../drills/programme";
import { SeatBar } from "../rider/seat";
import { GAMES_LINK } from "../route";
import { SITUATIONS } from "../situations/mode";
import { type Station, useView } from "../station/station";
import { capitalised } from "../words";
import { buzzOnCheck } from "./buzz";
import { SessionChoices } from "./choices";
import { GAMEPAD, playByGamepad } from "./gamepad";
import { Hands } from "./hands";
import { ONE_HAND, playByKeyboard, TWO_HANDS } from "./keyboard";
import { Pad } from "./pad";
import { SaveGame } from "./save_game";
import { Thumbs } from "./thumbs";

const NEXT_ACTION = { idle: "start", finished: "start", playing: "pause", paused: "resume" } as const;
const CHOOSE_AFTER_MS = 250; // arrowing through a list is faster than the gateway takes commands

/** Keep it mounted: it also takes over the page for a pad. */
export function Controls({ station }: { station: Station }) {
  const contact = useView(station, "contact");
  const padOnly = useView(station, "padOnly");
  const status = useView(station, "status");
  const session = useView(station, "session");
  const choices = useView(station, "choices");
  const [hasGamepad, setHasGamepad] = useState(false);
  const hands = useMemo(() => new Hands(station), [station]);

  const ready = contact === "live" && !status?.loading;
  const nextPart = afterBreak(session);
  const action = nextPart ? "skip" : NEXT_ACTION[session?.phase ?? "idle"];
  const playing = ready && action === "pause";
  const pedalsAreLegs = session?.pedals_are_legs ?? false;
  const pedalsWillStart = ready && action === "start" && status?.pedal_to_start;
  const act = useRef(() => {});
  act.current = () =>
    ready && (action === "start" ? station.commands.start() : station.commands.send(action));

  // Before the picture, so that a control works from the moment that it shows.
  useLayoutEffect(() => (playing ? hands.play() : undefined), [hands, playing]);
  useLayoutEffect(() => (playing ? playByKeyboard(hands) : undefined), [hands, playing]);
  useLayoutEffect(() => (playing ? buzzOnCheck(station, hands) : undefined), [station, hands, playing]);
  useEffect(() => playByGamepad(hands, { onStart: () => act.current(), onPresence: setHasGamepad }), [hands]);
  useEffect(() => {
    if (!pedalsWillStart) return;
    const timer = setTimeout(() => station.commands.tellChoices(), CHOOSE_AFTER_MS);
    return () => clearTimeout(timer);
  }, [station, choices, pedalsWillStart]);

  const controls = (
    <fieldset class="card controls" data-next={action} disabled={!ready} aria-label="Session">
      {action === "start" ? (
        <>
          {!padOnly && <SeatBar station={station} />}
          <SessionChoices station={station} />
        </>
      ) : (
        <>
          {playing && <Thumbs station={station} hands={hands} oneThumb={pedalsAreLegs} />}
          {!padOnly && !nextPart && session?.mode !== SITUATIONS && (
            <Legend pedalsAreLegs={pedalsAreLegs} hasGamepad={hasGamepad} />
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
        <button type="button" onClick={() => station.commands.send("stop")}>
          {nextPart ? "End the programme" : "Stop"}
        </button>
      )}
      <button type="button" class="primary" onClick={() => act.current()}>
        {nextPart ? `Start ${nextPart} now` : capitalised(action)}
      </button>
    </fieldset>
  );
  return padOnly ? <Pad station={station}>{controls}</Pad> : controls;
}

function Legend({ pedalsAreLegs, hasGamepad }: { pedalsAreLegs: boolean; hasGamepad: boolean }) {
  const keyboard = pedalsAreLegs ? ONE_HAND : TWO_HANDS;
  return (
    <ul class="legend" aria-label="Keys">
      {pedalsAreLegs && <li class="rule">The pedals are your legs. The AI steers unless you do.</li>}
      {(hasGamepad ? GAMEPAD : keyboard).map(([keys, does]) => (
        <li key={does}>
          {keys.map((key) => (
            <kbd key={key}>{key}</kbd>
          ))}{" "}
          {does}
        </li>
      ))}
    </ul>
  );
}
