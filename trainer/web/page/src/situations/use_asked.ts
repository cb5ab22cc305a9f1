import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Situation } from "../../messages.generated";
import type { Station } from "../station/station";
import { type Asked, asked } from "./asked";

const ARRIVAL_BUZZ_MS = 30;

/** The latest situation, and a function that answers it once. */
export function useAsked(station: Station): [Asked | undefined, (place: number) => void] {
  const [shown, setShown] = useState<Asked>();
  // Two fingers can land before the next render.
  const latest = useRef(shown);
  function show(next: Asked): void {
    latest.current = next;
    setShown(next);
  }

  useLayoutEffect(() => {
    let received: Situation | undefined;
    let paintedAtMs = 0;
    return station.watch(({ situation, frame }) => {
      if (!situation || situation === received) return;
      received = situation;
      const { number, seconds, answer } = situation;
      if (latest.current?.number !== number) {
        const fresh = asked(situation, frame, performance.now());
        requestAnimationFrame(() => {
          paintedAtMs = performance.now();
        });
        show(answer ? { ...fresh, answer } : fresh);
        if (!answer && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(ARRIVAL_BUZZ_MS);
      } else if (answer) {
        const settle = () => latest.current?.number === number && show({ ...latest.current, answer });
        // Choices that the network or a busy phone held up still get their whole time on screen.
        const settleOnTime = () =>
          setTimeout(settle, Math.ceil(paintedAtMs + seconds * 1000 - performance.now()));
        if (answer.grade === "missed") requestAnimationFrame(settleOnTime);
        else settle();
      }
    });
  }, [station]);

  function answer(place: number): void {
    const open = latest.current;
    const word = open?.options[place]?.word;
    if (!open || !word || open.tapped || open.answer || station.view.session?.phase !== "playing") return;
    station.commands.answer({ situation: open.number }, word);
    show({ ...open, tapped: word });
  }
  return [shown, answer];
}
