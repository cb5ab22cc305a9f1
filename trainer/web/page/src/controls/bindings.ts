// What each key and button does: the usual, with the changes that the station keeps.
import type { ButtonMap, PairingCommand, Pairings } from "../../messages.generated";
import { capitalised } from "../words";
import type { Control } from "./input_state";

export type ButtonDevice = Exclude<keyof ButtonMap, "v">;
export type Action = NonNullable<PairingCommand["does"]>;
export type Bindings = Map<string, Action>;

// The ball's keys come twice: for the right hand, and around Q and E for a rider with one hand free.
const USUAL_KEYS: Partial<Record<Action, string[]>> = {
  up: ["KeyW", "ArrowUp"],
  down: ["KeyS", "ArrowDown"],
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  glance_left: ["KeyQ"],
  glance_right: ["KeyE"],
  turn_left: ["Comma", "Digit1"],
  turn_right: ["Period", "Digit3"],
  face_upfield: ["Slash", "Digit2"],
  sprint: ["ShiftLeft", "ShiftRight"],
  open_body: ["KeyO", "KeyX"],
  pass: ["KeyJ", "Space"],
  loft: ["KeyK", "KeyR"],
  shoot: ["KeyL", "KeyF"],
  tackle: ["KeyI", "KeyV"],
};
const USUAL_GAMEPAD: Partial<Record<Action, string[]>> = {
  pass: ["0"],
  shoot: ["1"],
  tackle: ["2"],
  loft: ["3"],
  glance_left: ["4"],
  glance_right: ["5"],
  open_body: ["6"],
  sprint: ["7"],
  pause: ["9"],
  face_upfield: ["11", "12"],
  turn_left: ["14"],
  turn_right: ["15"],
};
const byButton = (usual: typeof USUAL_KEYS) =>
  Object.entries(usual).flatMap(([action, buttons]) =>
    buttons.map((button) => [button, action as Action] as const),
  );
const USUAL = { keyboard: byButton(USUAL_KEYS), gamepad: byButton(USUAL_GAMEPAD) };

const CONTROLS: Record<Exclude<Action, "pause">, [usually: Control, whenAsked?: Control]> = {
  glance_or_answer_left: ["glanceLeft", "left"],
  glance_or_answer_right: ["glanceRight", "right"],
  glance_left: ["glanceLeft"],
  glance_right: ["glanceRight"],
  turn_left: ["turnLeft"],
  turn_right: ["turnRight"],
  face_upfield: ["faceUpfield"],
  open_body: ["openBody"],
  up: ["up"],
  down: ["down"],
  left: ["left"],
  right: ["right"],
  sprint: ["sprint"],
  pass: ["pass"],
  loft: ["loft"],
  shoot: ["shoot"],
  tackle: ["tackle"],
};

const KEY_NAMES = new Map(
  Object.entries({
    ArrowUp: "↑",
    ArrowDown: "↓",
    ArrowLeft: "←",
    ArrowRight: "→",
    Comma: ",",
    Period: ".",
    Slash: "/",
    ShiftLeft: "Shift",
    ShiftRight: "Right Shift",
  }),
);
const GAMEPAD_NAMES = [
  ...["A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Select", "Start", "Left stick press", "Right stick press"],
  ...["Pad ↑", "Pad ↓", "Pad ←", "Pad →", "Home"],
];

/** A person's own come first. */
export function bindingsOf(device: ButtonDevice, pairing?: Pairings): Bindings {
  const changed = new Map(Object.entries(pairing?.buttons[device] ?? {}));
  const usual = device === "remote" ? Object.entries(pairing?.usual_remote ?? {}) : USUAL[device];
  const all = [...changed, ...usual.filter(([button]) => !changed.has(button))];
  return new Map(all.filter((binding): binding is [string, Action] => !!binding[1]));
}

export function buttonsFor(bindings: Bindings, ...actions: Action[]): string[] {
  return [...bindings].filter(([, action]) => actions.includes(action)).map(([button]) => button);
}

export function controlOf(action: Exclude<Action, "pause">, isAsking: boolean): Control {
  const [usually, whenAsked] = CONTROLS[action];
  return (isAsking && whenAsked) || usually;
}

export function nameOf(device: ButtonDevice, button: string): string {
  if (device === "keyboard")
    return (
      KEY_NAMES.get(button) ??
      button.replace(/^(Key|Digit)(?=.$)/, "").replaceAll(/([a-z])([A-Z\d])/g, "$1 $2")
    );
  if (device === "remote") return button.startsWith("0x") ? `Button ${Number(button)}` : capitalised(button);
  return GAMEPAD_NAMES[Number(button)] ?? button.replace(/^(raw)?(?=\d)/, "Button ").replace("axis", "Axis ");
}
