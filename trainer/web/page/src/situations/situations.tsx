import { useEffect, useState } from "preact/hooks";
import { Controls } from "../controls/controls";
import { Alert } from "../screen/alerts";
import { BotPlaying } from "../screen/bot";
import { Notice } from "../screen/notice";
import { Scoreboard } from "../screen/scoreboard";
import { useWakeLock } from "../screen/wake_lock";
import { type Station, useView } from "../station/station";
import { Answers } from "./answers";
import { Board } from "./board";
import { useAsked } from "./use_asked";
import { Verdict } from "./verdict";

const GRADES_SHOWN_MS = 2000; // once the time is up, which is when the ball comes and the choice is played

/** The whole page while Situations is being played, even on a phone that is otherwise a pad. */
export function Situations({ station }: { station: Station }) {
  const session = useView(station, "session");
  const contact = useView(station, "contact");
  const [asked, answer] = useAsked(station);
  const [cleared, setCleared] = useState<number>();
  useEffect(() => {
    if (!asked?.answer) return;
    const leftMs = Math.max(0, asked.shownAtMs + asked.seconds * 1000 - performance.now());
    const timer = setTimeout(() => setCleared(asked.number), leftMs + GRADES_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [asked]);
  useWakeLock(true);

  const playing = session?.phase === "playing";
  const current = asked?.number === cleared ? undefined : asked;
  return (
    <main class="situations" data-phase={session?.phase} data-contact={contact}>
      <header>
        <Scoreboard station={station} />
        <p class="streak">
          <small>Streak</small> <strong>{session?.situations?.streak ?? 0}</strong>
        </p>
        <button
          type="button"
          aria-label="Pause"
          disabled={!playing}
          onClick={() => station.commands.send("pause")}
        >
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d="M6 5h4v14H6zM14 5h4v14h-4z" />
          </svg>
        </button>
      </header>
      <section class="board">
        <Board station={station} asked={current} />
        <div class="notices">
          <Alert station={station} />
          <BotPlaying station={station} />
          {!(playing && current && !current.answer) && <Notice station={station} />}
        </div>
        {!playing && <Controls station={station} />}
      </section>
      <Verdict asked={asked} />
      <Answers asked={current} answer={answer} />
    </main>
  );
}
