// Gamepads with the browser's standard mapping, and what the page says of them.
import { GAMEPAD_START } from "../station/stillness";
import { type Control, type InputState, type StickName, withinReach } from "./input_state";
import type { Legend } from "./keyboard";

const POLL_MS = 16;
const DEAD_ZONE = 0.2; // a worn stick at rest must not take the player from somebody else
const LEFT_TRIGGER = 6;
const START = 9;
const BUTTONS: [index: number, control: Control][] = [
  [0, "pass"],
  [1, "shoot"],
  [2, "tackle"],
  [3, "loft"],
  [4, "glanceLeft"],
  [5, "glanceRight"],
  [LEFT_TRIGGER, "openBody"],
  [7, "sprint"],
  [11, "faceUpfield"],
  [12, "faceUpfield"],
  [14, "turnLeft"],
  [15, "turnRight"],
];

export const GAMEPAD: Legend = [
  [["Left stick"], "move, aim"],
  [["Right stick"], "turn the view; press to face upfield"],
  [["LB", "RB"], "glance"],
  [["LT"], "turn, as the ball comes"],
  [["RT"], "sprint"],
  [["A"], "pass, or set it back"],
  [["B"], "shoot"],
  [["X"], "tackle"],
  [["Y"], "loft"],
];

export const GAMEPAD_LOOKS_ONLY: Legend = [
  [["LB", "RB"], "glance"],
  [["Left stick"], "left or right: answer"],
];

export function gamepads(): Gamepad[] {
  // Some browsers offer none to a page that came over plain HTTP from another machine.
  return (navigator.getGamepads?.() ?? []).filter((pad): pad is Gamepad => pad?.mapping === "standard");
}

/**
 * Plays from every gamepad, whenever it is plugged in, until the returned function is called.
 * Each new press of Start is a `GAMEPAD_START` event.
 */
export function playByGamepad(hands: InputState, onPresence: (isPresent: boolean) => void): () => void {
  let holders = new Set<string>();
  let wasStartDown = true;

  function poll(): void {
    const present = gamepads();
    // Every window sees the same gamepad, and only the one in front may use it.
    const pads = document.hasFocus() && !document.hidden ? present : [];
    const before = holders;
    holders = new Set(pads.flatMap((pad) => hold(pad, hands)));
    for (const holder of before) if (!holders.has(holder)) hands.release(holder);
    const isStartDown = present.some((pad) => pad.buttons[START]?.pressed);
    if (isStartDown && !wasStartDown && pads.length > 0) dispatchEvent(new Event(GAMEPAD_START));
    wasStartDown = isStartDown;
    onPresence(present.length > 0);
  }

  const timer = setInterval(poll, POLL_MS);
  return () => clearInterval(timer);
}

/** Passes on whatever is in use, and names it. */
function hold(pad: Gamepad, hands: InputState): string[] {
  const holders: string[] = [];
  const holder = (part: string | number) => {
    const name = `gamepad ${pad.index} ${part}`;
    holders.push(name);
    return name;
  };
  const [leftX = 0, leftY = 0, rightX = 0, rightY = 0] = pad.axes;
  const sticks: [StickName, number, number][] = [
    ["move", leftX, leftY],
    [pad.buttons[LEFT_TRIGGER]?.pressed ? "body" : "view", rightX, rightY],
  ];
  for (const [name, right, down] of sticks)
    if (Math.hypot(right, down) > DEAD_ZONE) hands.tilt(holder(name), name, withinReach(-down, -right));
  for (const [index, control] of BUTTONS)
    if (pad.buttons[index]?.pressed) hands.press(holder(index), control);
  return holders;
}
