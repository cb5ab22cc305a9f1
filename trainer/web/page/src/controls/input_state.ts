// What the rider holds, on any key, gamepad or screen button, as `input` messages.
import type { ControlsMessage, Stick } from "../../messages.generated";
import { bearingDeg } from "../report/upfield";
import type { Station } from "../station/station";
import { type Action, controlOf } from "./bindings";

const REFRESH_MS = 50;
// So that a simulated rider does not take the player back between presses.
const LINGER_MS = 5000;
// Every hop keeps only the newest input, so a tap is stretched until the engine is sure to see it.
const MIN_PRESS_MS = 120;
const MIN_GLANCE_MS = 300;

type Direction = "up" | "down" | "left" | "right";
export type AimedKick = "pass" | "loft";
type BallAction = AimedKick | "shoot" | "tackle";
type Looking = "glanceLeft" | "glanceRight" | "turnLeft" | "turnRight" | "faceUpfield";
export type Control = Direction | BallAction | Looking | "sprint" | "openBody";
export type StickName = "move" | "body" | "view";
/** Relative to the view, and no longer than 1. */
export type Tilt = Required<Stick>;
/** A key's code, a finger's id or a gamepad's button. */
type Holder = string | number;

export class InputState {
  /** Whether this page has played, and is not merely watching. */
  havePlayed = false;
  private isPlaying = false;
  private readonly down = new Map<Holder, Control>();
  private readonly tilted = new Map<Holder, [StickName, Tilt]>();
  private readonly stretchedUntilMs = new Map<Control, number>();
  private aim?: { kick: AimedKick; tilt: Tilt };
  private usedAtMs = Number.NEGATIVE_INFINITY;

  constructor(private readonly station: Station) {}

  /** Keeps the station told until the returned function is called. */
  play(): () => void {
    this.isPlaying = true;
    const timer = setInterval(() => this.send(), REFRESH_MS);
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("blur", () => this.releaseAll(), { signal });
    document.addEventListener("visibilitychange", () => this.releaseAll(), { signal });
    return () => {
      clearInterval(timer);
      listening.abort();
      this.releaseAll();
      this.isPlaying = false;
    };
  }

  press(holder: Holder, control: Control): void {
    if (!this.isPlaying || this.down.has(holder)) return;
    this.down.set(holder, control);
    // Or a quick look each way would cancel out.
    if (control === "glanceLeft") this.stretchedUntilMs.delete("glanceRight");
    if (control === "glanceRight") this.stretchedUntilMs.delete("glanceLeft");
    this.stretchedUntilMs.set(control, performance.now() + leastPressMs(control));
    this.send();
  }

  /** Settled at the press, or a glance that was under way would answer a question. */
  pressFor(holder: Holder, action: Exclude<Action, "pause">): void {
    this.press(holder, controlOf(action, !!this.station.view.frame?.others_hidden));
  }

  /** The station takes its aim from the stick as the button goes down, so both are held for a moment. */
  kickTowards(kick: AimedKick, pitchDeg: number): void {
    const { frame } = this.station.view;
    if (!this.isPlaying || !frame || frame.others_hidden) return; // the stick would answer
    const leftRad = ((pitchDeg - frame.view_deg) * Math.PI) / 180;
    const tilt = withinReach(Math.cos(leftRad), Math.sin(leftRad));
    this.aim = { kick, tilt };
    this.tap(kick);
  }

  /** So many degrees left of the middle of the picture, which follows his gaze, but the ball in a verdict. */
  kickAcrossPicture(kick: AimedKick, leftDeg: number): void {
    const { frame, hud } = this.station.view;
    const you = frame?.players.find(({ id }) => id === frame.you);
    if (!frame || !you) return;
    this.kickTowards(kick, leftDeg + (hud?.question ? bearingDeg(you, frame.ball) : you.gaze_deg));
  }

  tap(control: Control): void {
    this.press("tap", control);
    this.release("tap");
  }

  /** Whether a stick is giving the aim. */
  get isSteering(): boolean {
    return [...this.tilted.values()].some(([stick]) => stick === "move");
  }

  /** A stick moves far more often than the gateway will listen, so it waits for the next refresh. */
  tilt(holder: Holder, stick: StickName, tilt: Tilt): void {
    if (this.isPlaying) this.tilted.set(holder, [stick, tilt]);
  }

  release(holder: Holder): void {
    if (this.down.delete(holder) || this.tilted.delete(holder)) this.send();
  }

  releaseAll(): void {
    this.down.clear();
    this.tilted.clear();
    this.stretchedUntilMs.clear();
    this.aim = undefined;
    this.send();
  }

  private send(): void {
    const nowMs = performance.now();
    if (this.down.size + this.tilted.size > 0) {
      this.usedAtMs = nowMs;
      this.havePlayed = true;
    }
    if (nowMs - this.usedAtMs < LINGER_MS) this.station.commands.input(this.toInput(nowMs));
  }

  private toInput(nowMs: number): ControlsMessage {
    const held = (control: Control) =>
      [...this.down.values()].includes(control) || nowMs < (this.stretchedUntilMs.get(control) ?? 0);
    const axis = (plus: Control, minus: Control) => Number(held(plus)) - Number(held(minus));
    const stick = (name: StickName) => [...this.tilted.values()].find(([each]) => each === name)?.[1];
    if (this.aim && !held(this.aim.kick)) this.aim = undefined;
    const glance = axis("glanceLeft", "glanceRight");
    return {
      move: this.aim?.tilt ?? stick("move") ?? withinReach(axis("up", "down"), axis("left", "right")),
      body: stick("body"),
      turn: stick("view")?.left ?? axis("turnLeft", "turnRight"),
      glance: glance === 0 ? null : glance > 0 ? "left" : "right",
      face_upfield: held("faceUpfield"),
      open_body: held("openBody"),
      sprint: held("sprint"),
      pass: held("pass"),
      loft: held("loft"),
      shoot: held("shoot"),
      tackle: held("tackle"),
    };
  }
}

export function withinReach(forward: number, left: number): Tilt {
  const length = Math.max(1, Math.hypot(forward, left));
  const scaled = (value: number) => Math.round((value / length) * 1000) / 1000;
  return { forward: scaled(forward), left: scaled(left) };
}

function leastPressMs(control: Control): number {
  return control.startsWith("glance") ? MIN_GLANCE_MS : MIN_PRESS_MS;
}
