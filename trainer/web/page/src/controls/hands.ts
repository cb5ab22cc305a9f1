// What the rider holds down, on any key or screen button, as `input` messages.
import type { Input, Stick } from "../../messages.generated";
import type { Station } from "../station/station";

const REFRESH_MS = 50;
// So that a simulated rider does not take the player back between presses.
const LINGER_MS = 5000;
// Every hop keeps only the newest input, so a tap is stretched until the engine is sure to see it.
const MIN_PRESS_MS = 120;
const MIN_GLANCE_MS = 300;
const GLANCE_DEG = 110;

type Direction = "up" | "down" | "left" | "right";
type BallAction = "pass" | "loft" | "shoot" | "tackle";
export type Control = Direction | BallAction | "glanceLeft" | "glanceRight" | "sprint" | "openBody";

export class Hands {
  /** By the key or the finger that holds it. */
  private readonly down = new Map<string | number, Control>();
  private readonly stretchedUntilMs = new Map<Control, number>();
  private usedAtMs = Number.NEGATIVE_INFINITY;

  constructor(private readonly station: Station) {}

  /** Keeps the station told until the returned function is called. */
  play(): () => void {
    const timer = setInterval(() => this.send(), REFRESH_MS);
    return () => {
      clearInterval(timer);
      this.releaseAll();
    };
  }

  press(holder: string | number, control: Control): void {
    if (this.down.has(holder)) return;
    this.down.set(holder, control);
    const leastMs = control.startsWith("glance") ? MIN_GLANCE_MS : MIN_PRESS_MS;
    this.stretchedUntilMs.set(control, performance.now() + leastMs);
    this.send();
  }

  release(holder: string | number): void {
    if (this.down.delete(holder)) this.send();
  }

  releaseAll(): void {
    this.down.clear();
    this.stretchedUntilMs.clear();
  }

  private send(): void {
    const nowMs = performance.now();
    const held = (control: Control) =>
      [...this.down.values()].includes(control) || nowMs < (this.stretchedUntilMs.get(control) ?? 0);
    if (this.down.size > 0) this.usedAtMs = nowMs;
    if (nowMs - this.usedAtMs < LINGER_MS)
      this.station.input(toInput(held, this.station.view.frame?.view_deg ?? 0));
  }
}

function toInput(held: (control: Control) => boolean, viewDeg: number): Input {
  const axis = (plus: Control, minus: Control) => Number(held(plus)) - Number(held(minus));
  return {
    move: toStick(axis("right", "left"), axis("up", "down"), viewDeg),
    look_deg: axis("glanceLeft", "glanceRight") * GLANCE_DEG || null,
    open_body: held("openBody"),
    sprint: held("sprint"),
    pass: held("pass"),
    loft: held("loft"),
    shoot: held("shoot"),
    tackle: held("tackle"),
  };
}

/** The screen's right and up are the pitch's +x and +y; a stick is relative to the rider's view. */
function toStick(right: number, up: number, viewDeg: number): Stick {
  if (right === 0 && up === 0) return { forward: 0, left: 0 };
  const fromView = Math.atan2(up, right) - (viewDeg * Math.PI) / 180;
  const rounded = (value: number) => Math.round(value * 1000) / 1000;
  return { forward: rounded(Math.cos(fromView)), left: rounded(Math.sin(fromView)) };
}
