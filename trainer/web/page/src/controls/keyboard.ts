// The keys, and what the page says of them.
import type { Control, InputState } from "./input_state";

// The ball's keys come twice: for the right hand, and around Q and E for a rider with one hand free.
const BINDINGS: Record<Control, string[]> = {
  up: ["KeyW", "ArrowUp"],
  down: ["KeyS", "ArrowDown"],
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  glanceLeft: ["KeyQ"],
  glanceRight: ["KeyE"],
  turnLeft: ["Comma", "Digit1"],
  turnRight: ["Period", "Digit3"],
  faceUpfield: ["Slash", "Digit2"],
  sprint: ["ShiftLeft", "ShiftRight"],
  openBody: ["KeyO", "KeyX"],
  pass: ["KeyJ", "Space"],
  loft: ["KeyK", "KeyR"],
  shoot: ["KeyL", "KeyF"],
  tackle: ["KeyI", "KeyV"],
};
const CONTROLS = Object.keys(BINDINGS) as Control[];

export type Legend = [keys: string[], does: string][];

export const TWO_HANDS: Legend = [
  [["W", "A", "S", "D"], "or arrows: move, aim"],
  [["Shift"], "sprint"],
  [["Q", "E"], "glance left, right"],
  [[",", "."], "turn the view"],
  [["/"], "face upfield"],
  [["O"], "turn, as the ball comes"],
  [["J"], "pass, or set it back"],
  [["Click"], "pass there"],
  [["K"], "loft"],
  [["L"], "shoot"],
  [["I"], "tackle"],
];

export const ONE_HAND: Legend = [
  [["Q", "E"], "glance left, right"],
  [["X"], "turn, as the ball comes"],
  [["Space"], "pass where you look, or set it back"],
  [["Click"], "pass there"],
  [["F"], "shoot"],
  [["R"], "loft"],
  [["V"], "tackle"],
  [["W", "A", "S", "D"], "steer, aim"],
  [["1", "3"], "turn the view"],
  [["2"], "face upfield"],
];

export const LOOKS_ONLY: Legend = [
  [["Q", "E"], "glance left, right"],
  [["A", "D"], "or arrows: answer"],
];

/** Plays from the keyboard until the returned function is called. */
export function playByKeyboard(hands: InputState): () => void {
  const controlOf = (event: KeyboardEvent) =>
    CONTROLS.find((control) => BINDINGS[control].includes(event.code));

  function press(event: KeyboardEvent): void {
    // A shortcut is the browser's, and may swallow the key-up of whatever is held.
    if (event.ctrlKey || event.metaKey || event.altKey) {
      hands.releaseAll();
      return;
    }
    const control = controlOf(event);
    if (!control) return;
    event.preventDefault();
    hands.press(event.code, control);
  }

  function release(event: KeyboardEvent): void {
    if (controlOf(event)) event.preventDefault(); // or Space would click the button in focus
    hands.release(event.code);
  }

  const listening = new AbortController();
  const { signal } = listening;
  addEventListener("keydown", press, { signal });
  addEventListener("keyup", release, { signal });
  return () => listening.abort();
}
