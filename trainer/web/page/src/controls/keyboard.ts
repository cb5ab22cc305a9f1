// Playing from the keys, or from a remote that the computer takes for a keyboard.
import type { Station } from "../station/station";
import { START_BUTTON } from "../station/stillness";
import { bindingsOf } from "./bindings";
import type { InputState } from "./input_state";

/** A media key may have no code. */
export const keyOf = (event: KeyboardEvent) => event.code || event.key;
export const isShortcut = (event: KeyboardEvent) => event.ctrlKey || event.metaKey || event.altKey;
export const isTyping = ({ target }: KeyboardEvent) =>
  target instanceof HTMLInputElement || target instanceof HTMLSelectElement;

const actionOf = (station: Station, event: KeyboardEvent) =>
  bindingsOf("keyboard", station.view.pairing).get(keyOf(event));

/** Plays from the keyboard until the returned function is called. */
export function playByKeyboard(station: Station, hands: InputState): () => void {
  function press(event: KeyboardEvent): void {
    // A shortcut is the browser's, and may swallow the key-up of whatever is held.
    if (isShortcut(event)) {
      hands.releaseAll();
      return;
    }
    const action = actionOf(station, event);
    if (!action || action === "pause") return;
    event.preventDefault();
    hands.pressFor(keyOf(event), action);
  }

  function release(event: KeyboardEvent): void {
    if (actionOf(station, event)) event.preventDefault(); // or Space would click the button in focus
    hands.release(keyOf(event));
  }

  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal }; // ahead of the camera's and the sound's keys
  addEventListener("keydown", press, options);
  addEventListener("keyup", release, options);
  return () => listening.abort();
}

/** Each press of a key that starts and pauses is a `START_BUTTON` event, until the returned function is called. */
export function startByKeyboard(station: Station): () => void {
  function press(event: KeyboardEvent): void {
    if (isTyping(event) || isShortcut(event) || actionOf(station, event) !== "pause") return;
    event.preventDefault();
    if (event.type === "keydown" && !event.repeat) dispatchEvent(new Event(START_BUTTON));
  }

  const listening = new AbortController();
  for (const kind of ["keydown", "keyup"] as const)
    addEventListener(kind, press, { capture: true, signal: listening.signal });
  return () => listening.abort();
}
