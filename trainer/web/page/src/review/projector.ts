// Which moment of the game is on show, and from where.
import { MathUtils } from "three";
import type { Frame, GameDetails, Spot } from "../../messages.generated";
import { Film, FRAME_TICKS, TICKS_PER_S } from "./film";
import { Lens, type Pixel } from "./lens";
import { Signal } from "./signal";
import { frameAt } from "./tweening";

export const SPEEDS = new Map([
  [0.25, "¼×"],
  [0.5, "½×"],
  [1, "1×"],
  [2, "2×"],
]);

const STEADY_TICKS = 90; // the view follows the ball's mean place, this long either side of now
const LONGEST_STEP_MS = 500;

export class Projector extends Signal {
  readonly film: Film;
  readonly lens: Lens;
  readonly lastTick: number;
  tick = 0;
  playing = false;
  speed = 1;
  following = true;
  /** The last that could be shown; `waiting` while it is not yet the tick's. */
  frame?: Frame;
  waiting = true;
  staged?: Frame;
  /** Where `playTo` will stop, until it has or anything else takes over. */
  playingTo?: number;
  private stagedFrames: Frame[] = [];

  /** `marked` gives the spots that must be in view when stopped at a tick. */
  constructor(
    id: string,
    { about: { cast, last_tick }, frames }: GameDetails,
    private readonly marked: (tick: number) => Spot[],
  ) {
    super();
    this.lastTick = last_tick;
    this.film = new Film(id, cast, frames, () => this.waiting && this.show());
    this.lens = new Lens(cast.pitch, cast.players[cast.you ?? -1]?.team === "away" ? 180 : 0);
  }

  /** Keeps time until the returned function is called. */
  run(): () => void {
    let beforeMs = performance.now();
    const step = (nowMs: number) => {
      const stepS = MathUtils.clamp(nowMs - beforeMs, 0, LONGEST_STEP_MS) / 1000;
      beforeMs = nowMs;
      if (this.playing && !this.waiting) this.seek(this.tick + stepS * TICKS_PER_S * this.speed);
      request = requestAnimationFrame(step);
    };
    let request = requestAnimationFrame(step);
    this.show();
    return () => {
      cancelAnimationFrame(request);
      this.waiting = false;
    };
  }

  /** Plays at the chosen speed, and rests on that very tick. */
  playTo = (tick: number, from: number): void => {
    this.playing = true;
    this.playingTo = Math.min(tick, this.lastTick);
    this.seek(from);
  };

  /** On a stored frame, so that a note is drawn on just what its reader will see. */
  pause = (): void => {
    if (this.playing) this.stopAt(Math.round(this.tick / FRAME_TICKS) * FRAME_TICKS);
  };

  stopAt(tick: number): void {
    this.playing = false;
    this.seek(Math.round(tick));
  }

  /** Stops there, and brings the play back into view. */
  jumpTo(tick: number): void {
    this.following = true;
    this.stopAt(tick);
  }

  playOrPause(): void {
    if (this.playing) {
      this.pause();
    } else {
      this.playing = true;
      this.seek(this.tick === this.lastTick ? 0 : this.tick);
    }
  }

  step(frames: number): void {
    const round = frames > 0 ? Math.floor : Math.ceil;
    this.stopAt((round(this.tick / FRAME_TICKS) + frames) * FRAME_TICKS);
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.changed();
  }

  showStaged = (frames: Frame[] | undefined): void => {
    this.stagedFrames = frames ?? [];
    this.show();
  };

  switchView(): void {
    this.lens.view = this.lens.view === "isometric" ? "top-down" : "isometric";
    this.show();
  }

  switchFollowing(): void {
    this.following = !this.following;
    this.show();
  }

  resize(width: number, height: number): void {
    Object.assign(this.lens, { width: Math.max(1, width), height: Math.max(1, height) });
    this.show();
  }

  pan(from: Pixel, to: Pixel): void {
    this.following = false;
    this.pinch(from, to, 1);
  }

  /** Zooming keeps following the ball: the view goes back to it when the game moves on. */
  pinch(from: Pixel, to: Pixel, zoom: number): void {
    this.lens.drag(from, to, zoom);
    if (this.playing) this.show();
    else this.changed();
  }

  zoom(factor: number): void {
    const middle = { x: this.lens.width / 2, y: this.lens.height / 2 };
    this.pinch(middle, middle, factor);
  }

  private seek(tick: number): void {
    if (!this.playing) this.playingTo = undefined;
    const end = this.playingTo ?? this.lastTick;
    this.tick = MathUtils.clamp(tick, 0, end);
    if (this.tick === end) [this.playing, this.playingTo] = [false, undefined];
    this.show();
  }

  private show(): void {
    const { tick, stagedFrames } = this;
    const frame = this.film.at(tick);
    this.waiting = !frame;
    if (frame) {
      const [first, last] = [stagedFrames[0], stagedFrames.at(-1)];
      const isStaged = first && last && first.tick <= tick && tick <= last.tick;
      this.frame = frame;
      this.staged = isStaged ? frameAt(stagedFrames, tick) : undefined;
      const shown = [frame.ball, (this.staged ?? frame).ball, ...(this.playing ? [] : this.marked(tick))];
      if (this.following) this.lens.follow(this.steadyBall() ?? frame.ball, shown);
    }
    this.changed();
  }

  private steadyBall(): Spot | undefined {
    let [x, y, total] = [0, 0, 0];
    for (const { tick, ball } of this.film.during(this.tick - STEADY_TICKS, this.tick + STEADY_TICKS)) {
      const weight = STEADY_TICKS - Math.abs(tick - this.tick);
      [x, y, total] = [x + weight * ball.x_m, y + weight * ball.y_m, total + weight];
    }
    return total > 0 ? { x_m: x / total, y_m: y / total } : undefined;
  }
}
