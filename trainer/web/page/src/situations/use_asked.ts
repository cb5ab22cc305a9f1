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
    let heard: Situation | undefined;
    let timer: number | undefined;
    let paintedAtMs = 0;
    const stop = station.watch(({ situation, frame }) => {
      if (!situation || situation === heard) return;
      heard = situation;
      const { answer } = situation;
      const nowMs = performance.now();
      let known = latest.current;
      if (known?.number !== situation.number) {
        clearTimeout(timer);
        known = asked(situation, frame, nowMs);
        paintedAtMs = nowMs;
        requestAnimationFrame(() => {
          paintedAtMs = performance.now();
        });
        show(answer ? { ...known, answer } : known);
        if (!answer && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(ARRIVAL_BUZZ_MS);
      } else if (answer) {
        // Choices that the network held up still get their whole time on screen.
        const leftMs = Math.ceil(paintedAtMs + known.seconds * 1000 - nowMs);
        const settle = () => latest.current && show({ ...latest.current, answer });
        if (answer.grade === "missed" && leftMs > 0) timer = setTimeout(settle, leftMs);
        else settle();
      }
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [station]);

  function answer(place: number): void {
    const open = latest.current;
    const word = open?.options[place]?.word;
    if (!open || !word || open.tapped || open.answer || station.view.session?.phase !== "playing") return;
    station.answer(open.number, word);
    show({ ...open, tapped: word });
  }
  return [shown, answer];
}
