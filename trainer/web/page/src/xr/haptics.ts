import type { XrBuzz } from "../../messages.generated";
import { isController } from "./tracking";

/** One that the network has held up is dropped. */
export function buzz(session: XRSession, { hand, amplitude, seconds, until_ms }: XrBuzz): void {
  if (performance.now() > until_ms) return;
  const duration = 1000 * seconds;
  for (const source of session.inputSources) {
    if (source.handedness !== hand || !isController(source)) continue;
    // The Quest's browser has the first, and the standard is the second.
    const { hapticActuators, vibrationActuator } = source.gamepad;
    const effect = { duration, strongMagnitude: amplitude, weakMagnitude: amplitude };
    const played =
      hapticActuators?.[0]?.pulse(amplitude, duration) ??
      vibrationActuator?.playEffect("dual-rumble", effect);
    played?.catch(() => {}); // the controller has gone to sleep
  }
}
