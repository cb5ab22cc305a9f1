// Draws the stadium through the rider's camera, and only when something has changed.
import type { WebGLRenderer } from "three";
import type { Frame } from "../../messages.generated";
import type { Stadium } from "../stadium/stadium";
import type { Playback } from "../station/playback";
import { type CameraName, RiderCamera } from "./camera";
import { DynamicResolution } from "./dynamic_resolution";

const MAX_PIXEL_RATIO = 2;
const STILL_AFTER_MS = 1000;

export class Picture {
  cameraName: CameraName = "first-person";
  /** The player to point out. */
  marked?: number | null;
  /** The player who is calling. */
  caller?: number;
  /** A question's left and right are as you face the ball, even if it came in mid-glance. */
  facesBall = false;
  private readonly camera = new RiderCamera();
  private readonly sharpness = new DynamicResolution();
  private drawn?: { frame?: Frame; settings: string };
  private movedAtMs = 0;
  private steppedAtMs = 0;

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly stadium: Stadium,
    private readonly playback: Pick<Playback, "at">,
    private readonly onDrawn: (camera: RiderCamera, frame?: Frame) => void = () => {},
  ) {}

  /** Keeps drawing until the returned function is called. */
  run(): () => void {
    this.renderer.domElement.addEventListener("webglcontextrestored", () => {
      this.drawn = undefined;
    });
    this.renderer.setAnimationLoop(() => this.step(performance.now()));
    return () => this.renderer.setAnimationLoop(null);
  }

  /** From the rider, on the pitch, to what is drawn at this point of the window. */
  bearingAtDeg(clientX: number, clientY: number): number | undefined {
    const { left, top, width, height } = this.renderer.domElement.getBoundingClientRect();
    const [right, up] = [(2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height];
    return Math.abs(right) <= 1 && Math.abs(up) <= 1 ? this.camera.bearingAtDeg(right, up) : undefined;
  }

  private step(nowMs: number): void {
    const { clientWidth: width, clientHeight: height } = this.renderer.domElement;
    const stepMs = nowMs - this.steppedAtMs;
    if (this.movedAtMs === this.steppedAtMs) this.sharpness.note(stepMs);
    this.steppedAtMs = nowMs;
    if (width === 0 || height === 0) return;

    const frame = this.playback.at(nowMs);
    this.camera.aspect = width / height;
    const moved =
      this.camera.follow(frame, this.cameraName, stepMs / 1000, this.facesBall) ||
      frame !== this.drawn?.frame;
    if (moved) this.movedAtMs = nowMs;
    // Any machine can afford one sharp picture of a match that has stopped.
    const share = nowMs - this.movedAtMs > STILL_AFTER_MS ? 1 : this.sharpness.share;
    const ratio = share * Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const settings = [width, height, ratio, this.cameraName, this.marked, this.caller].join();
    if (!moved && settings === this.drawn?.settings) return;
    if (settings !== this.drawn?.settings) this.renderer.setDrawingBufferSize(width, height, ratio);
    this.drawn = { frame, settings };
    this.draw(frame);
  }

  private draw(frame?: Frame): void {
    this.stadium.show(frame, this.marked);
    for (const id of frame ? this.camera.unseen(frame, this.cameraName) : []) this.stadium.conceal(id);
    this.renderer.render(this.stadium.scene, this.camera);
    this.onDrawn(this.camera, frame);
  }
}
