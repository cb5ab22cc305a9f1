// Where a study's loop is, in frames of a sixtieth of a second.
import { Signal } from "../review/signal";

export const SPEEDS = [1 / 8, 1 / 4, 1 / 2, 1];
const FRAMES_PER_S = 60;
const LONGEST_STEP_S = 0.08; // on a slow phone it plays slower, since a longer step would be a cut

export class Clock extends Signal {
  frame = 0;
  speed = 1 / 4;
  playing = true;
  /** It goes no further, while a question is open. */
  private limit: number;

  constructor(readonly last: number) {
    super();
    this.limit = last;
  }

  get isHeld(): boolean {
    return this.limit < this.last && this.frame === this.limit;
  }

  /** Until the returned function is called. */
  run(): () => void {
    let lastMs = performance.now();
    const step = (nowMs: number) => {
      const seconds = Math.min(Math.max(nowMs - lastMs, 0) / 1000, LONGEST_STEP_S);
      lastMs = nowMs;
      request = requestAnimationFrame(step);
      if (!this.playing || this.isHeld) return;
      this.move(this.frame === this.last ? 0 : this.frame + seconds * this.speed * FRAMES_PER_S);
    };
    let request = requestAnimationFrame(step);
    return () => cancelAnimationFrame(request);
  }

  play(): void {
    this.playing = true;
    this.move(this.isHeld ? 0 : this.frame);
  }

  /** On a whole frame, which a note can name. */
  pauseAt(frame = this.frame): void {
    this.playing = false;
    this.move(Math.round(frame));
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.changed();
  }

  holdAt(frame = this.last): void {
    this.limit = frame;
    this.playing = true;
    this.move(frame < this.last ? 0 : this.frame);
  }

  private move(frame: number): void {
    this.frame = Math.min(Math.max(frame, 0), this.limit);
    this.changed();
  }
}
