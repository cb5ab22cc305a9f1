import { useEffect, useRef, useState } from "preact/hooks";
import { loadStadium, rendererOn } from "../stadium/stadium";
import { Picture } from "./render_loop";

type Arguments = ConstructorParameters<typeof Picture>;

/** Draws the stadium on a canvas for as long as the component lasts. The arguments are read once. */
export function usePicture(frames: Arguments[2], onDrawn?: Arguments[3]) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [picture, setPicture] = useState<Picture>();
  const [lacks, setLacks] = useState<"webgl" | "players">();
  useEffect(() => {
    const renderer = canvas.current && rendererOn(canvas.current);
    if (!renderer) return setLacks("webgl");
    loadStadium().then(
      (stadium) => setPicture(new Picture(renderer, stadium, frames, onDrawn)),
      () => setLacks("players"),
    );
    return () => {
      renderer.dispose();
      renderer.forceContextLoss(); // a browser allows only a few at once
    };
  }, []);
  useEffect(() => picture?.run(), [picture]);
  return { canvas, picture, lacks };
}
