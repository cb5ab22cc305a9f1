import { useEffect, useRef } from "preact/hooks";
import type { Frame, Session, Status } from "../../messages.generated";
import { drawPitch, FULL_PITCH, SURROUND_M } from "../pitch/draw_pitch";
import { type Station, useView } from "../station/station";
import { capitalised } from "../words";
import { drawPlay } from "./draw_play";

// To a cyclist "recover" means rest, which is the opposite of a recovery run.
const EFFORT_CALLS: Record<NonNullable<Frame["cues"]["effort"]>, string> = {
  press: "Press!",
  run: "Run!",
  recover: "Get back!",
  receive: "Receive!",
};

export function Match({ station }: { station: Station }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const frame = useView(station, "frame");
  const session = useView(station, "session");
  useEffect(() => (canvas.current ? animate(canvas.current, station) : undefined), [station]);
  const status = useView(station, "status");
  const stoppage = session && describeStoppage(session, status, frame);
  const effort = session?.phase === "playing" && frame?.cues.effort;
  return (
    <section class="match">
      <canvas ref={canvas} role="img" aria-label="The match from above" />
      {stoppage && <p class="stoppage">{stoppage}</p>}
      {effort && <p class="call">{EFFORT_CALLS[effort]}</p>}
      {session?.phase === "playing" && frame && <Cue cues={frame.cues} />}
    </section>
  );
}

function Cue({ cues }: { cues: Frame["cues"] }) {
  const side = cues.check ?? cues.arrow;
  if (!side) return null;
  return (
    <p class={cues.check ? "cue check" : "cue"}>
      {cues.check ? `CHECK! ${capitalised(side)}` : `Look over your ${side} shoulder`}
      <kbd>{side === "left" ? "Q" : "E"}</kbd>
    </p>
  );
}

function describeStoppage(session: Session, status?: Status, frame?: Frame): string | undefined {
  if (status?.loading)
    return "The engine is loading. The first start compiles it, which takes about a minute.";
  switch (session.phase) {
    case "idle":
      return status?.pedal_to_start ? "Pedal to start" : "Choose a match and press Start";
    case "paused":
      return session.pause_reason ? `Paused: ${session.pause_reason}` : "Paused";
    case "finished":
      return frame?.play === "full_time" ? "Full time" : "Finished";
    case "playing":
      return frame && frame.play !== "play" ? capitalised(frame.play) : undefined;
  }
}

/** Paints whenever the picture or its size has changed, until the returned function is called. */
function animate(canvas: HTMLCanvasElement, station: Station): () => void {
  let painted: Frame | undefined | null = null;
  let request = requestAnimationFrame(function step() {
    const frame = station.playback.at(performance.now());
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      painted = null;
    }
    if (frame !== painted) paint(canvas, frame);
    painted = frame;
    request = requestAnimationFrame(step);
  });
  return () => cancelAnimationFrame(request);
}

function paint(canvas: HTMLCanvasElement, frame?: Frame): void {
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const pitch = frame?.pitch ?? FULL_PITCH;
  const scale = Math.min(
    canvas.width / (pitch.length_m + 2 * SURROUND_M),
    canvas.height / (pitch.width_m + 2 * SURROUND_M),
  );
  pen.resetTransform();
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.setTransform(scale, 0, 0, -scale, canvas.width / 2, canvas.height / 2);
  drawPitch(pen, pitch);
  if (frame) drawPlay(pen, frame, scale / devicePixelRatio);
}
