import { useLayoutEffect, useRef, useState } from "preact/hooks";

export interface Room {
  widthPx: number;
  heightPx: number;
  remPx: number;
}

/** A ref for an element, and the room inside it. */
export function useSize() {
  const ref = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState<Room>({ widthPx: 1, heightPx: 1, remPx: 1 });
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const observer = new ResizeObserver(() => {
      const remPx = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
      setRoom({ widthPx: element.clientWidth, heightPx: element.clientHeight, remPx });
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [ref, room] as const;
}
