// Waits for a person to show which button they mean.
import type { Station } from "../station/station";
import type { ButtonDevice } from "./bindings";
import { gamepads, POLL_MS, pressedOn } from "./gamepad";
import { isShortcut, keyOf } from "./keyboard";

/** Tells of each press, on any device, until the returned function is called. */
export function onAnyPress(
  station: Station,
  tell: (device: ButtonDevice, button: string) => void,
): () => void {
  function onKey(event: KeyboardEvent): void {
    const key = keyOf(event);
    // Tab is left to reach Cancel with.
    if (key === "Tab" || key === "Unidentified" || isShortcut(event)) return;
    event.preventDefault();
    if (!event.repeat) tell("keyboard", key);
  }

  // A trigger may rest at one end of its axis, so only a change is a press.
  let before = new Map(gamepads().map((pad) => [pad.index, pressedOn(pad)]));
  function pollGamepads(): void {
    const now = new Map(gamepads().map((pad) => [pad.index, pressedOn(pad)]));
    for (const [index, pressed] of now) {
      // A browser shows a gamepad only once a button of it is down.
      const wasDown = (button: string) => before.get(index)?.includes(button) ?? button.startsWith("axis");
      const fresh = pressed.find((button) => !wasDown(button));
      if (fresh) tell("gamepad", fresh);
    }
    before = now;
  }

  let heard = station.view.pairing?.pressed?.number;
  const stopWatching = station.watch(({ pairing }) => {
    if (!pairing?.pressed || pairing.pressed.number === heard) return;
    heard = pairing.pressed.number;
    tell("remote", pairing.pressed.button);
  });
  const timer = setInterval(pollGamepads, POLL_MS);
  addEventListener("keydown", onKey, { capture: true });
  return () => {
    stopWatching();
    clearInterval(timer);
    removeEventListener("keydown", onKey, { capture: true });
  };
}
