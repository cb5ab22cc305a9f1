// What the game has stopped to ask, and then what was there.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { QuestionHud } from "../../messages.generated";
import { Keys, useHints } from "../controls/hints";
import { drawFromAbove } from "../pitch/from_above";
import { type Station, useView } from "../station/station";
import { framingOfVerdict } from "./framing";

// The buttons come up under a thumb that may be tapping something else.
const HELD_OFF_MS = 300;

export function Question({ station }: { station: Station }) {
  const question = useView(station, "hud")?.question;
  const isPlaying = useView(station, "session")?.phase === "playing";
  return question && isPlaying ? <Card key={question.number} station={station} question={question} /> : null;
}

function Card({ station, question }: { station: Station; question: QuestionHud }) {
  const { number, text, options, left, correct, verdict, player } = question;
  const hints = useHints(station, "looks-only");
  const [isHeldOff, setHeldOff] = useState(true);
  const [tapped, setTapped] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setHeldOff(false), HELD_OFF_MS);
    return () => clearTimeout(timer);
  }, []);
  const picked = correct === null ? (question.picked ?? tapped) : question.picked;
  const isOpen = correct === null && !picked && !isHeldOff;
  const outcome = correct === null ? undefined : picked === correct ? "right" : "wrong";

  function answer(word: string): void {
    if (!isOpen) return;
    setTapped(word);
    station.commands.answer({ question: number }, word);
  }

  return (
    <section class="question" aria-label="Question" data-outcome={outcome}>
      <h2 aria-live="assertive">{verdict ?? text}</h2>
      {outcome ? (
        <WhatWasThere station={station} marked={player} />
      ) : (
        <progress aria-label="Time left" value={left} />
      )}
      {options.map((word, place) => (
        <button
          key={word}
          type="button"
          aria-label={word}
          aria-pressed={word === picked}
          aria-disabled={!isOpen}
          data-correct={outcome && word === correct}
          onPointerDown={() => answer(word)}
          // Or the tap's click would land on whatever the verdict has uncovered.
          onTouchStart={(event) => event.preventDefault()}
          // A screen reader clicks with no pointer.
          onClick={({ detail }) => detail === 0 && answer(word)}
          onContextMenu={(event) => event.preventDefault()}
        >
          <b>{word}</b>
          {outcome ? (
            <span>{word === correct ? "✓" : word === picked && "✗"}</span>
          ) : (
            <span class="keys">
              <Keys names={hints.answer(place === 0 ? "left" : "right")} />
            </span>
          )}
        </button>
      ))}
    </section>
  );
}

/** From above, since he is usually behind the camera, and the ball arrives as soon as play goes on. */
function WhatWasThere({ station, marked }: { station: Station; marked: number | null }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const frame = useView(station, "frame");
  useLayoutEffect(() => {
    const framing = frame && !frame.others_hidden && framingOfVerdict(frame, marked);
    if (canvas.current && framing) drawFromAbove(canvas.current, frame, framing);
  }, [frame, marked]);
  return <canvas ref={canvas} role="img" aria-label="From above, as you face the ball" />;
}
