// Keys to `input` messages.
import type { Input, Stick } from "../messages.generated";
import type { Station } from "./station";

const REFRESH_MS = 50;
// So that a simulated rider does not take the player back between presses.
const LINGER_MS = 5000;
// Every hop keeps only the newest input, so a tap is stretched until the engine is sure to see it.
const MIN_PRESS_MS = 120;
const MIN_GLANCE_MS = 300;
const GLANCE_DEG = 110;

const BINDINGS = {
  up: ["KeyW", "ArrowUp"],
  down: ["KeyS", "ArrowDown"],
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  glanceLeft: ["KeyQ"],
  glanceRight: ["KeyE"],
  sprint: ["ShiftLeft", "ShiftRight"],
  openBody: ["KeyO"],
  pass: ["KeyJ"],
  loft: ["KeyK"],
  shoot: ["KeyL"],
  tackle: ["KeyI"],
};
type Control = keyof typeof BINDINGS;
const CONTROLS = Object.keys(BINDINGS) as Control[];

export const LEGEND: [keys: string[], does: string][] = [
  [["W", "A", "S", "D"], "or arrows: move, aim"],
  [["Shift"], "sprint"],
  [["Q", "E"], "glance left, right"],
  [["O"], "open body"],
  [["J"], "pass"],
  [["K"], "loft"],
  [["L"], "shoot"],
  [["I"], "tackle"],
];

/** Plays from the keyboard until the returned function is called. */
export function playByKeyboard(station: Station): () => void {
  const down = new Set<string>();
  const stretchedUntilMs = new Map<Control, number>();
  let usedAtMs = Number.NEGATIVE_INFINITY;

  const held = (control: Control) =>
    BINDINGS[control].some((code) => down.has(code)) ||
    performance.now() < (stretchedUntilMs.get(control) ?? 0);

  function send(): void {
    if (down.size > 0) usedAtMs = performance.now();
    if (performance.now() - usedAtMs < LINGER_MS)
      station.input(toInput(held, station.view.frame?.view_deg ?? 0));
  }

  function press(event: KeyboardEvent): void {
    // A shortcut is the browser's, and may swallow the key-up of whatever is held.
    if (event.ctrlKey || event.metaKey || event.altKey) {
      releaseAll();
      return;
    }
    const control = CONTROLS.find((candidate) => BINDINGS[candidate].includes(event.code));
    if (!control) return;
    event.preventDefault();
    if (down.has(event.code)) return;
    down.add(event.code);
    stretchedUntilMs.set(
      control,
      performance.now() + (control.startsWith("glance") ? MIN_GLANCE_MS : MIN_PRESS_MS),
    );
    send();
  }

  function release(event: KeyboardEvent): void {
    if (down.delete(event.code)) send();
  }

  function releaseAll(): void {
    down.clear();
    stretchedUntilMs.clear();
  }

  const listening = new AbortController();
  const { signal } = listening;
  addEventListener("keydown", press, { signal });
  addEventListener("keyup", release, { signal });
  addEventListener("blur", releaseAll, { signal });
  const timer = setInterval(send, REFRESH_MS);
  return () => {
    listening.abort();
    clearInterval(timer);
  };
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
