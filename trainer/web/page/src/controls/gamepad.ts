// Playing from gamepads. One without the browser's standard layout, as a cheap remote is, does only what it is told.
import type { Station } from "../station/station";
import { START_BUTTON } from "../station/stillness";
import { type Bindings, bindingsOf } from "./bindings";
import { type InputState, type StickName, withinReach } from "./input_state";

export const POLL_MS = 16;
const DEAD_ZONE = 0.2; // a worn stick at rest must not take the player from somebody else
const PUSHED = 0.6;

const isStandard = (pad: Gamepad) => pad.mapping === "standard";

export function gamepads(): Gamepad[] {
  // Some browsers offer none to a page that came over plain HTTP from another machine.
  return (navigator.getGamepads?.() ?? []).filter((pad): pad is Gamepad => !!pad);
}

/** The names of what is down. With no standard layout, each end of an axis is a button too. */
export function pressedOn(pad: Gamepad): string[] {
  const numbers = pad.buttons.flatMap(({ pressed }, index) => (pressed ? [index] : []));
  if (isStandard(pad)) return numbers.map(String);
  // A hat that is at rest reads past the end of its axis.
  const ends = pad.axes.flatMap((value, index) =>
    Math.abs(value) > PUSHED && Math.abs(value) <= 1 ? [`axis${index}${value > 0 ? "+" : "-"}`] : [],
  );
  return [...numbers.map((index) => `raw${index}`), ...ends];
}

/**
 * Plays from every gamepad, whenever it is plugged in, until the returned function is called.
 * Each new press of the button that starts and pauses is a `START_BUTTON` event.
 */
export function playByGamepad(station: Station, hands: InputState): () => void {
  let holders = new Set<string>();
  let wasStartDown = true;

  function poll(): void {
    const present = gamepads();
    const bindings: Bindings = present.length > 0 ? bindingsOf("gamepad", station.view.pairing) : new Map();
    // Every window sees the same gamepad, and only the one in front may use it.
    const pads = document.hasFocus() && !document.hidden ? present : [];
    const before = holders;
    holders = new Set(pads.flatMap((pad) => hold(pad, hands, bindings)));
    for (const holder of before) if (!holders.has(holder)) hands.release(holder);
    const isStartDown = present.flatMap(pressedOn).some((button) => bindings.get(button) === "pause");
    if (isStartDown && !wasStartDown && pads.length > 0) dispatchEvent(new Event(START_BUTTON));
    wasStartDown = isStartDown;
    const hasOwnLayout = [...bindings.keys()].some((button) => Number.isNaN(Number(button)));
    station.noteGamepad(present.some((pad) => isStandard(pad) || hasOwnLayout));
  }

  const timer = setInterval(poll, POLL_MS);
  return () => clearInterval(timer);
}

/** Passes on whatever is in use, and names it. */
function hold(pad: Gamepad, hands: InputState, bindings: Bindings): string[] {
  const holders: string[] = [];
  const holder = (part: string) => {
    const name = `gamepad ${pad.index} ${part}`;
    holders.push(name);
    return name;
  };
  const pressed = pressedOn(pad).map((button) => [button, bindings.get(button)] as const);
  const [leftX = 0, leftY = 0, rightX = 0, rightY = 0] = isStandard(pad) ? pad.axes : [];
  const sticks: [StickName, number, number][] = [
    ["move", leftX, leftY],
    [pressed.some(([, action]) => action === "open_body") ? "body" : "view", rightX, rightY],
  ];
  for (const [name, right, down] of sticks)
    if (Math.hypot(right, down) > DEAD_ZONE) hands.tilt(holder(name), name, withinReach(-down, -right));
  for (const [button, action] of pressed)
    if (action && action !== "pause") hands.pressFor(holder(button), action);
  return holders;
}
