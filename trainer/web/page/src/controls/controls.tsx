import { useEffect, useMemo, useState } from "preact/hooks";
import { type Choices, type Station, useView } from "../station/station";
import { SessionChoices } from "./choices";
import { Hands } from "./hands";
import { ONE_HAND, playByKeyboard, TWO_HANDS } from "./keyboard";
import { Thumbs } from "./thumbs";

export function Controls({ station }: { station: Station }) {
  const live = useView(station, "contact") === "live";
  const loading = useView(station, "status")?.loading;
  const session = useView(station, "session");
  const phase = session?.phase;
  const [choices, setChoices] = useState<Choices>({});
  const hands = useMemo(() => new Hands(station), [station]);
  const playing = live && phase === "playing";
  useEffect(() => (playing ? hands.play() : undefined), [hands, playing]);
  useEffect(() => (playing ? playByKeyboard(hands) : undefined), [hands, playing]);
  return (
    <fieldset class="card controls" disabled={!live || loading} aria-label="Session">
      {phase === "playing" || phase === "paused" ? (
        <>
          {playing && <Thumbs hands={hands} />}
          <Legend pedalsAreLegs={session?.pedals_are_legs ?? false} />
          {/* Not where Start was, or a double click would end the match. */}
          <button type="button" onClick={() => station.command("stop")}>
            Stop
          </button>
          <button type="button" class="primary" onClick={() => station.command(playing ? "pause" : "resume")}>
            {phase === "playing" ? "Pause" : "Resume"}
          </button>
        </>
      ) : (
        <>
          <SessionChoices station={station} choices={choices} onChange={setChoices} />
          <button type="button" class="primary" onClick={() => station.command("start", choices)}>
            Start
          </button>
        </>
      )}
    </fieldset>
  );
}

function Legend({ pedalsAreLegs }: { pedalsAreLegs: boolean }) {
  return (
    <ul class="legend" aria-label="Keys">
      {pedalsAreLegs && <li class="rule">The pedals are your legs. The AI steers unless you do.</li>}
      {(pedalsAreLegs ? ONE_HAND : TWO_HANDS).map(([keys, does]) => (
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
