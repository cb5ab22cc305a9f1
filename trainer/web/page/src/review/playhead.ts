// Which moment of the game is on show, and from where.
import { MathUtils } from "three";
import type { Frame, GameDetails, NoteSpot, ReportPoint } from "../../messages.generated";
import { FRAME_TICKS, FrameCache, TICKS_PER_S } from "./frame_cache";
import { type Pixel, Projection } from "./projection";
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

/** The sim, played on from a moment of the game. */
export type Sim = { frames: Frame[]; from: number; to: number; seed: number };

/** Of the notes on show. */
interface Noted {
  ticks(): number[];
  /** What must be in view when stopped there. */
  spotsAt(tick: number, frame: Frame): NoteSpot[];
}

export class Playhead extends Signal {
  readonly frameCache: FrameCache;
  readonly projection: Projection;
  readonly lastTick: number;
  tick = 0;
  playing = false;
  speed = 1;
  following = true;
  /** The last that could be shown; `waiting` while it is not yet the tick's. */
  frame?: Frame;
  waiting = true;
  sim?: Sim;
  /** The sim's frame, while the tick is within it. */
  staged?: Frame;
  /** Where `playTo` will stop, until it has or anything else takes over. */
  playingTo?: number;

  constructor(
    id: string,
    { about: { cast, last_tick }, frames }: GameDetails,
    private readonly noted: Noted,
  ) {
    super();
    this.lastTick = last_tick;
    this.frameCache = new FrameCache(id, cast, frames, () => this.waiting && this.show());
    this.projection = new Projection(cast.pitch, cast.players[cast.you ?? -1]?.team === "away" ? 180 : 0);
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

  pause = (): void => {
    if (this.playing) this.stopNear(this.tick);
  };

  /** On a stored frame, so that a note is drawn on just what its reader will see; or on a note beside it. */
  stopNear(tick: number): void {
    const frame = Math.round(tick / FRAME_TICKS) * FRAME_TICKS;
    const off = (each: number) => Math.abs(each - frame);
    const near = this.noted.ticks().filter((each) => off(each) <= FRAME_TICKS / 2);
    this.stopAt(near.sort((a, b) => off(a) - off(b))[0] ?? frame);
  }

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

  /** A single step also rests on a note between two frames, such as one made at an event. */
  step(frames: number): void {
    const round = frames > 0 ? Math.floor : Math.ceil;
    const frame = (round(this.tick / FRAME_TICKS) + frames) * FRAME_TICKS;
    const passed = this.noted.ticks().filter((each) => (each - this.tick) * (frame - each) > 0);
    this.stopAt((Math.abs(frames) === 1 ? passed.at(frames > 0 ? 0 : -1) : undefined) ?? frame);
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.changed();
  }

  showSim(sim: Sim | undefined): void {
    this.sim = sim;
    this.show();
  }

  switchView(): void {
    this.projection.view = this.projection.view === "isometric" ? "top-down" : "isometric";
    this.show();
  }

  switchFollowing(): void {
    this.following = !this.following;
    this.show();
  }

  resize(width: number, height: number): void {
    Object.assign(this.projection, { width: Math.max(1, width), height: Math.max(1, height) });
    this.show();
  }

  pan(from: Pixel, to: Pixel): void {
    this.following = false;
    this.pinch(from, to, 1);
  }

  /** Zooming keeps following the ball: the view goes back to it when the game moves on. */
  pinch(from: Pixel, to: Pixel, zoom: number): void {
    this.projection.drag(from, to, zoom);
    if (this.playing) this.show();
    else this.changed();
  }

  zoom(factor: number): void {
    const middle = { x: this.projection.width / 2, y: this.projection.height / 2 };
    this.pinch(middle, middle, factor);
  }

  private seek(tick: number): void {
    if (!this.playing) this.playingTo = undefined;
    const end = this.playingTo ?? this.lastTick;
    this.tick = MathUtils.clamp(tick, 0, end);
    if (this.tick === end) [this.playing, this.playingTo] = [false, undefined];
    this.show();
  }

  show(): void {
    const { tick, sim } = this;
    const frame = this.frameCache.at(tick);
    this.waiting = !frame;
    if (frame) {
      this.frame = frame;
      this.staged = sim && sim.from <= tick && tick <= sim.to ? frameAt(sim.frames, tick) : undefined;
      const marked = this.playing ? [] : this.noted.spotsAt(tick, frame);
      const shown = [frame.ball, (this.staged ?? frame).ball, ...marked];
      const standing = marked.filter(({ player }) => player !== null);
      if (this.following) this.projection.follow(this.steadyBall() ?? frame.ball, shown, standing);
    }
    this.changed();
  }

  private steadyBall(): ReportPoint | undefined {
    let [x, y, total] = [0, 0, 0];
    for (const { tick, ball } of this.frameCache.during(this.tick - STEADY_TICKS, this.tick + STEADY_TICKS)) {
      const weight = STEADY_TICKS - Math.abs(tick - this.tick);
      [x, y, total] = [x + weight * ball.x_m, y + weight * ball.y_m, total + weight];
    }
    return total > 0 ? { x_m: x / total, y_m: y / total } : undefined;
  }
}
