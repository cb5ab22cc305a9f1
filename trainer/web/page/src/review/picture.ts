// The pitch and the players, without the stands and the sky. It draws only when something has changed.
import { type Object3D, Scene, type WebGLRenderer } from "three";
import type { Frame } from "../../messages.generated";
import { DynamicResolution } from "../screen/dynamic_resolution";
import type { Rig } from "../stadium/rig";
import { Squad } from "../stadium/squad";
import type { Playhead } from "./playhead";

const MAX_PIXEL_RATIO = 2;
const STILL_AFTER_MS = 300;

/** Keeps the picture up to date until the returned function is called. */
export function runPicture(
  renderer: WebGLRenderer,
  rig: Rig,
  ground: Object3D,
  playhead: Playhead,
): () => void {
  const { projection } = playhead;
  const [solid, ghosts] = [new Squad(rig, "solid"), new Squad(rig, "ghost")];
  const scene = new Scene().add(ground, solid, ghosts);
  const resolution = new DynamicResolution();
  let drawn: { frame?: Frame; staged?: Frame; view?: string; size?: string } = {};
  let [movedAtMs, steppedAtMs] = [0, 0];

  function step(nowMs: number): void {
    const { frame, staged } = playhead;
    const view = projection.matrix;
    if (movedAtMs === steppedAtMs) resolution.note(nowMs - steppedAtMs);
    const moved = frame !== drawn.frame || staged !== drawn.staged || view !== drawn.view;
    steppedAtMs = nowMs;
    if (moved) movedAtMs = nowMs;
    const isStill = !moved && nowMs - movedAtMs > STILL_AFTER_MS;
    const ratio = (isStill ? 1 : resolution.share) * Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const size = [projection.width, projection.height, ratio].join();
    if (!moved && size === drawn.size) return;
    if (size !== drawn.size) renderer.setDrawingBufferSize(projection.width, projection.height, ratio);
    drawn = { frame, staged, view, size };

    solid.stature = ghosts.stature = projection.stature;
    solid.visible = ghosts.visible = !projection.isPlan;
    solid.show(staged ?? frame);
    ghosts.show(staged && frame);
    renderer.render(scene, projection.camera());
  }

  renderer.domElement.addEventListener("webglcontextrestored", () => {
    drawn = {};
  });
  renderer.setAnimationLoop(step);
  return () => renderer.setAnimationLoop(null);
}
