import { useEffect, useRef } from "preact/hooks";
import type { Frame } from "../../messages.generated";
import type { Station } from "../station/station";
import type { Asked } from "./asked";
import { drawGrass, drawPlayers } from "./draw_match";
import { drawArrow, drawGhost, drawRun, drawWords, ghostsAtS, optionsShown } from "./draw_options";
import { HighView } from "./high_view";

const MAX_PIXEL_RATIO = 2;

/** The live match, drawn flat: it reads faster than 3D on a phone, and needs no WebGL. */
export function Board({ station, asked }: { station: Station; asked?: Asked }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const showing = useRef(asked);
  showing.current = asked;

  useEffect(() => {
    const pen = canvas.current?.getContext("2d", { alpha: false });
    if (!pen) return;
    const view = new HighView();
    let steppedAtMs = performance.now();
    let request = requestAnimationFrame(function step() {
      request = requestAnimationFrame(step);
      const nowMs = performance.now();
      const frame = station.playback.at(nowMs);
      const { clientWidth: width, clientHeight: height } = pen.canvas;
      if (!frame || width === 0 || height === 0) return;
      const ends = showing.current
        ? optionsShown(showing.current).flatMap(({ start, end }) => [start, end])
        : [];
      view.follow(frame, ends, width, height, (nowMs - steppedAtMs) / 1000);
      steppedAtMs = nowMs;
      fit(pen, width, height);
      draw(pen, view, frame, showing.current, nowMs);
    });
    return () => cancelAnimationFrame(request);
  }, [station]);

  return (
    <canvas ref={canvas} role="img" aria-label="The match from above, with you attacking up the screen" />
  );
}

/** So that the pen draws in CSS pixels. */
function fit(pen: CanvasRenderingContext2D, cssWidth: number, cssHeight: number): void {
  const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
  const size = { width: Math.round(cssWidth * ratio), height: Math.round(cssHeight * ratio) };
  if (pen.canvas.width !== size.width || pen.canvas.height !== size.height) Object.assign(pen.canvas, size);
  pen.setTransform(ratio, 0, 0, ratio, 0, 0);
  pen.lineJoin = "round";
  pen.textAlign = "center";
  pen.textBaseline = "middle";
}

function draw(
  pen: CanvasRenderingContext2D,
  view: HighView,
  frame: Frame,
  asked: Asked | undefined,
  nowMs: number,
) {
  drawGrass(pen, view, frame);
  for (const option of asked ? optionsShown(asked) : []) drawArrow(pen, view, option);
  // After an answer the match itself shows what happens.
  if (asked?.options[0] && !asked.answer) {
    drawRun(pen, view, frame, asked.options[0].start);
    for (const option of asked.options) drawGhost(pen, view, frame, option, ghostsAtS(asked, nowMs));
  }
  drawPlayers(pen, view, frame);
  if (asked) drawWords(pen, view, asked);
}
