// CHECK! in the hands: one long buzz for the left shoulder, and two short ones for the right.
import type { Station } from "../station/station";
import { gamepads } from "./gamepad";
import type { InputState } from "./input_state";

const PATTERNS_MS = { left: [260], right: [90, 80, 90] }; // on, off, on

/** Buzzes until the returned function is called. */
export function buzzOnCheck(station: Station, hands: InputState): () => void {
  let showing = station.view.frame?.cues.check;
  return station.watch(({ frame, padOnly }) => {
    const cues = frame?.cues;
    const isNew = cues?.check !== showing;
    showing = cues?.check;
    if (!(isNew && cues?.check && cues.strength > 0 && (hands.havePlayed || padOnly))) return;
    const pattern = PATTERNS_MS[cues.check];
    // An iPhone cannot vibrate, and no browser will before it has been touched.
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
    rumble(pattern, cues.check, cues.strength);
  });
}

/** A gamepad's heavy motor is in its left grip, and its light one in the right. */
function rumble(pattern: number[], side: "left" | "right", strength: number): void {
  const motor = side === "left" ? { strongMagnitude: strength } : { weakMagnitude: strength };
  let afterMs = 0;
  for (const [index, duration] of pattern.entries()) {
    const play = () => {
      for (const pad of gamepads()) pad.vibrationActuator?.playEffect("dual-rumble", { duration, ...motor });
    };
    if (index % 2 === 0) setTimeout(play, afterMs);
    afterMs += duration;
  }
}
