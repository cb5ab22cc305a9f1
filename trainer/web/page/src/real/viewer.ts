import { useEffect, useRef, useState } from "preact/hooks";
import type { About, Frame, Note } from "../../messages.generated";
import { TICKS_PER_S } from "../review/film";

/** What the review viewer lends to the panel. */
export interface Viewer {
  id: string;
  about: About;
  notes: Note[];
  tick: number;
  seek: (tick: number) => void;
  pause: () => void;
  setNotes: (notes: Note[]) => void;
  showStaged: (frames: Frame[] | undefined) => void;
  /** The player last tapped. */
  selected: number | null;
}

export type Stretch = { from: number; to: number };
export type Playing = ReturnType<typeof usePlaying>;

/** Plays a stretch of the game and rests on its last tick. Any control outside the panel takes over. */
export function usePlaying(viewer: Viewer) {
  const [stretch, play] = useState<Stretch>();
  const latest = useRef(viewer);
  latest.current = viewer;
  useEffect(() => {
    if (!stretch) return;
    const began = performance.now();
    // Not an animation frame: that could run after the picture is drawn, and part the numbers from the bodies.
    const timer = setInterval(advance, 1000 / TICKS_PER_S);
    function advance(): void {
      if (!stretch) return;
      const tick = stretch.from + ((performance.now() - began) / 1000) * TICKS_PER_S;
      latest.current.seek(Math.min(tick, stretch.to));
      if (tick >= stretch.to) stop();
    }
    function stop(): void {
      clearInterval(timer);
      play((now) => (now === stretch ? undefined : now));
    }
    function giveWay({ target }: Event): void {
      if (!(target instanceof Element && target.closest(".real-play"))) stop();
    }
    const listening = new AbortController();
    for (const kind of ["pointerdown", "keydown"])
      addEventListener(kind, giveWay, { capture: true, signal: listening.signal });
    latest.current.pause();
    advance();
    return () => {
      listening.abort();
      clearInterval(timer);
    };
  }, [stretch]);
  return { stretch, play, restAt: (tick: number) => play({ from: tick, to: tick }) };
}
