// Changing what the keys, a gamepad and a handlebar remote do. The station keeps it, for all of its pages.
import { useLayoutEffect, useState } from "preact/hooks";
import type { Pairings } from "../../messages.generated";
import { usePairing } from "../rider/pairing";
import { Sheet } from "../rider/sheet";
import { type Station, useView } from "../station/station";
import { type Action, type ButtonDevice, bindingsOf, buttonsFor, nameOf } from "./bindings";
import { onAnyPress } from "./next_press";

const ACTIONS: Record<Action, string> = {
  glance_or_answer_left: "Glance or answer left",
  glance_or_answer_right: "Glance or answer right",
  pass: "Pass",
  open_body: "Turn with the ball",
  pause: "Pause and resume",
  shoot: "Shoot",
  loft: "Loft",
  tackle: "Tackle",
  sprint: "Sprint",
  up: "Move forward",
  down: "Move back",
  left: "Move or answer left",
  right: "Move or answer right",
  glance_left: "Glance left",
  glance_right: "Glance right",
  turn_left: "Turn the view left",
  turn_right: "Turn the view right",
  face_upfield: "Face upfield",
};
const DEVICES: Record<ButtonDevice, string> = { keyboard: "Key", gamepad: "Gamepad", remote: "Remote" };

export function Remap({ station }: { station: Station }) {
  return (
    <Sheet station={station} title="Keys and buttons" isWide>
      <ButtonList station={station} />
    </Sheet>
  );
}

export function ButtonList({ station }: { station: Station }) {
  const { pairing, canAsk, ask, outcome } = usePairing(station);
  const hasRemote = !!useView(station, "status")?.devices.remote;
  const [listeningFor, setListeningFor] = useState<Action>();
  const [done, setDone] = useState<string>();
  const [isResetting, setResetting] = useState(false);
  const devices: ButtonDevice[] = hasRemote ? ["keyboard", "gamepad", "remote"] : ["keyboard", "gamepad"];

  function map(device: ButtonDevice, button: string, does: Action | null): void {
    setListeningFor(undefined);
    setDone(describe(device, button, does, station.view.pairing));
    ask("map", { device, button, does });
  }
  useLayoutEffect(() => {
    if (!listeningFor) return;
    const stop = onAnyPress(station, (device, button) => {
      stop();
      map(device, button, listeningFor);
    });
    return stop;
  }, [listeningFor]);

  return (
    <>
      <p class="faint">
        Choose <b>Add</b>, then press the key or button. A cheap handlebar remote works once this computer has
        paired it as a keyboard or a gamepad. With few buttons, give them the first actions.
      </p>
      <p class={`card remapped ${outcome?.ok === false ? "refusal" : ""}`} role="status">
        {listeningFor
          ? `Press the key or button for “${ACTIONS[listeningFor]}”. If nothing happens, this computer keeps that one for itself.`
          : outcome?.ok === false
            ? outcome.text
            : (outcome && done) || "Changes are kept by this station."}
      </p>
      <fieldset disabled={!canAsk}>
        <ul class="bindings">
          {(Object.entries(ACTIONS) as [Action, string][]).map(([action, label]) => (
            <li key={action} aria-label={label} data-listening={action === listeningFor}>
              <b>{label}</b>
              <div>
                {devices.flatMap((device) =>
                  buttonsFor(bindingsOf(device, pairing), action).map((button) => (
                    <button
                      key={`${device} ${button}`}
                      type="button"
                      aria-label={`Remove ${DEVICES[device]} ${nameOf(device, button)}`}
                      onClick={() => map(device, button, null)}
                    >
                      {device !== "keyboard" && <small>{DEVICES[device]}</small>}
                      <kbd>{nameOf(device, button)}</kbd>×
                    </button>
                  )),
                )}
              </div>
              <button
                type="button"
                onClick={() => setListeningFor(action === listeningFor ? undefined : action)}
              >
                {action === listeningFor ? "Cancel" : "Add"}
              </button>
            </li>
          ))}
        </ul>
        <button
          type="button"
          onBlur={() => setResetting(false)}
          onClick={() => {
            setResetting(!isResetting);
            if (!isResetting) return;
            setDone("Every key and button is as usual again.");
            ask("reset_map");
          }}
        >
          {isResetting ? "Yes, forget all my changes" : "Reset to the usual"}
        </button>
      </fieldset>
    </>
  );
}

/** A button does one thing, so it leaves whatever it did before. */
export function describe(
  device: ButtonDevice,
  button: string,
  does: Action | null,
  pairing?: Pairings,
): string {
  const bindings = bindingsOf(device, pairing);
  const before = bindings.get(button);
  const now = `${DEVICES[device]} ${nameOf(device, button)} now does ${does ? `“${ACTIONS[does]}”` : "nothing"}`;
  if (!before || before === does) return `${now}.`;
  const left = buttonsFor(bindings, before).length > 1 ? "" : `, which has no other ${device} button`;
  return `${now}, in place of “${ACTIONS[before]}”${left}.`;
}
