import { useLayoutEffect, useRef } from "preact/hooks";
import type { Frame } from "../../messages.generated";
import { aimByPointer } from "../controls/pointer";
import { type Station, useView } from "../station/station";
import type { CameraName, RiderCamera } from "./camera";
import { placeShout } from "./shout";
import { usePicture } from "./use_picture";

const NO_WEBGL =
  "This browser cannot draw the match, which needs WebGL 2. Turn on hardware acceleration, or use another " +
  "browser. The figures, cues and controls still work.";
const NO_RIG = "The players could not be loaded. Reload the page.";

export function Match({ station, camera }: { station: Station; camera: CameraName }) {
  const pointer = useRef<HTMLDivElement>(null);
  const bubble = useRef<HTMLParagraphElement>(null);
  const { canvas, picture, lacks } = usePicture(station.playback, onDrawn);
  const problem = lacks && { webgl: NO_WEBGL, players: NO_RIG }[lacks];
  const finished = useView(station, "session")?.phase === "finished";

  useLayoutEffect(() => picture && aimByPointer((x, y) => picture.bearingAtDeg(x, y)), [picture]);
  const { question, shout } = useView(station, "hud") ?? {};
  if (picture)
    Object.assign(picture, {
      cameraName: camera,
      marked: question?.player,
      caller: shout?.player,
      facesBall: !!question,
    });

  // Set directly, since it moves with every picture.
  function onDrawn(seenBy: RiderCamera, frame?: Frame): void {
    const shouted = station.view.hud?.shout;
    if (bubble.current && shouted && frame) placeShout(bubble.current, shouted, seenBy, frame);
    const degrees = frame && seenBy.wayToDeg(frame.ball);
    pointer.current?.classList.toggle("shown", degrees !== undefined);
    if (degrees !== undefined) pointer.current?.style.setProperty("--way", `${degrees.toFixed(1)}deg`);
  }

  return (
    <section class="match" aria-busy={!picture && !problem} hidden={finished}>
      <canvas ref={canvas} role="img" aria-label="The match" />
      <div ref={pointer} class="ball-pointer" role="img" aria-label="The way to the ball" />
      {shout && (
        <p key={shout.text} ref={bubble} class="shout" style={{ opacity: shout.strength }}>
          {shout.text}
        </p>
      )}
      {problem && <p class="card no-picture">{problem}</p>}
    </section>
  );
}
