import { useEffect, useRef, useState } from "preact/hooks";

const TURN_MS = 8000;
const AFTER_A_TOUCH_MS = 30_000;

/** Goes round `count` things by itself, but never from under someone's finger. */
export function useCarousel(count: number): [index: number, turn: (by: number) => void] {
  const [turns, setTurns] = useState(0);
  const round = useRef(1);
  round.current = Math.max(count, 1);
  const turn = (by: number) => setTurns((before) => (before + by + round.current) % round.current);
  useEffect(() => {
    if (count < 2) return;
    let touchedAtMs = -AFTER_A_TOUCH_MS;
    const hold = () => {
      touchedAtMs = performance.now();
    };
    const timer = setInterval(() => performance.now() - touchedAtMs > AFTER_A_TOUCH_MS && turn(1), TURN_MS);
    const listening = new AbortController();
    for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, hold, { signal: listening.signal });
    return () => {
      clearInterval(timer);
      listening.abort();
    };
  }, [count < 2]);
  return [turns % round.current, turn];
}
