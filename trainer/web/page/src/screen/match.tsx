import { useLayoutEffect, useRef } from "preact/hooks";
import { aimByPointer } from "../controls/pointer";
import { type Station, useView } from "../station/station";
import type { CameraName } from "./camera";
import { usePicture } from "./use_picture";

const NO_WEBGL =
  "This browser cannot draw the match, which needs WebGL 2. Turn on hardware acceleration, or use another " +
  "browser. The figures, cues and controls still work.";
const NO_RIG = "The players could not be loaded. Reload the page.";

export function Match({ station, camera }: { station: Station; camera: CameraName }) {
  const pointer = useRef<HTMLDivElement>(null);
  const { canvas, picture, lacks } = usePicture(station.playback, point);
  const problem = lacks && { webgl: NO_WEBGL, players: NO_RIG }[lacks];
  const finished = useView(station, "session")?.phase === "finished";

  useLayoutEffect(() => picture && aimByPointer((x, y) => picture.bearingAtDeg(x, y)), [picture]);
  const question = useView(station, "hud")?.question;
  if (picture)
    Object.assign(picture, { cameraName: camera, marked: question?.player, facesBall: !!question });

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
