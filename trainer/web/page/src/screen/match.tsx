import { useEffect, useRef, useState } from "preact/hooks";
import { loadStadium, rendererOn } from "../stadium/stadium";
import { type Station, useView } from "../station/station";
import type { CameraName } from "./camera";
import { Picture } from "./render_loop";

const NO_WEBGL =
  "This browser cannot draw the match, which needs WebGL 2. Turn on hardware acceleration, or use another " +
  "browser. The figures, cues and controls still work.";
const NO_RIG = "The players could not be loaded. Reload the page.";

export function Match({ station, camera }: { station: Station; camera: CameraName }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const pointer = useRef<HTMLDivElement>(null);
  const [picture, setPicture] = useState<Picture>();
  const [problem, setProblem] = useState<string>();
  const finished = useView(station, "session")?.phase === "finished";

  useEffect(() => {
    const renderer = canvas.current && rendererOn(canvas.current);
    if (!renderer) return setProblem(NO_WEBGL);
    loadStadium().then(
      (stadium) => setPicture(new Picture(renderer, stadium, station.playback, point)),
      () => setProblem(NO_RIG),
    );
    return () => {
      renderer.dispose();
      renderer.forceContextLoss(); // a browser allows only a few at once
    };
  }, [station]);
  useEffect(() => picture?.run(), [picture]);
  if (picture) picture.cameraName = camera;

  // Set directly, since it moves with every picture.
  function point(degrees: number | undefined): void {
    pointer.current?.classList.toggle("shown", degrees !== undefined);
    if (degrees !== undefined) pointer.current?.style.setProperty("--way", `${degrees.toFixed(1)}deg`);
  }

  return (
    <section class="match" aria-busy={!picture && !problem} hidden={finished}>
      <canvas ref={canvas} role="img" aria-label="The match" />
      <div ref={pointer} class="ball-pointer" role="img" aria-label="The way to the ball" />
      {problem && <p class="card no-picture">{problem}</p>}
    </section>
  );
}
