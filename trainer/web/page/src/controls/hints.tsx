// What the page says of the keys and buttons, as they are mapped now.
import type { Pairings } from "../../messages.generated";
import { type Station, useView } from "../station/station";
import { type Action, type ButtonDevice, bindingsOf, buttonsFor, nameOf } from "./bindings";
import type { ThumbLayout } from "./thumbs";

export type Legend = [keys: string[], does: string][];

const MOVES: Action[] = ["up", "left", "down", "right"];
const NEAR_Q_AND_E = ["KeyX", "Space", "KeyF", "KeyR", "KeyV", "Digit1", "Digit2", "Digit3"];
const ALSO_BY: Partial<Record<Action, Action>> = {
  glance_left: "glance_or_answer_left",
  glance_right: "glance_or_answer_right",
};
const RULES: Record<ThumbLayout, string | null> = {
  "two-thumbs": null,
  "one-thumb": "The pedals are your legs. The AI steers unless you do.",
  "looks-only": "Look around before the ball comes. Then say what was there.",
};

export class Hints {
  private readonly bindings;

  constructor(
    private readonly device: ButtonDevice,
    private readonly layout: ThumbLayout,
    private readonly pairing?: Pairings,
  ) {
    this.bindings = bindingsOf(device, pairing);
  }

  /** The handiest button for each action that has one. */
  first(...actions: Action[]): string[] {
    return actions.flatMap((action) => this.all(action, ALSO_BY[action] ?? action).slice(0, 1));
  }

  get move(): string[] {
    const names = this.first(...MOVES);
    return this.device === "gamepad" && names.length === 0 ? ["Left stick"] : names;
  }

  answer(side: "left" | "right"): string[] {
    const names = this.all(side, `glance_or_answer_${side}`);
    if (this.device === "gamepad") return [...names.slice(0, 1), side === "left" ? "Stick ←" : "Stick →"];
    return names.slice(0, this.device === "remote" ? 1 : 2);
  }

  get legend(): Legend {
    const isGamepad = this.device === "gamepad";
    const byMouse: Legend = this.device === "keyboard" ? [[["Click"], "pass there"]] : [];
    const glance: Legend = [[this.first("glance_left", "glance_right"), "glance left, right"]];
    const isOneThumb = this.layout === "one-thumb";
    const ball: Legend = [
      [this.first("open_body"), "turn, as the ball comes"],
      [this.first("pass"), isOneThumb ? "pass where you look, or set it back" : "pass, or set it back"],
      ...byMouse,
      [this.first("shoot"), "shoot"],
      [this.first("loft"), "loft"],
      [this.first("tackle"), "tackle"],
    ];
    const view: Legend = [
      [isGamepad ? ["Right stick"] : this.first("turn_left", "turn_right"), "turn the view"],
      [this.first("face_upfield"), "face upfield"],
    ];
    const legends: Record<ThumbLayout, Legend> = {
      "two-thumbs": [[this.move, "move, aim"], [this.first("sprint"), "sprint"], ...glance, ...view, ...ball],
      "one-thumb": [...glance, ...ball, [this.move, "steer, aim"], ...view],
      "looks-only": [...glance, [[...this.answer("left"), ...this.answer("right")], "answer"]],
    };
    const all: Legend = [...legends[this.layout], [this.first("pause"), "pause"]];
    return all.filter(([keys]) => keys.length > 0);
  }

  private all(...actions: Action[]): string[] {
    const chosen = this.pairing?.buttons[this.device] ?? {};
    const rank = (button: string) =>
      button in chosen ? 0 : this.layout === "one-thumb" && NEAR_Q_AND_E.includes(button) ? 1 : 2;
    return buttonsFor(this.bindings, ...actions)
      .sort((one, other) => rank(one) - rank(other))
      .map((button) => nameOf(this.device, button));
  }
}

/** For a gamepad if there is one. A remote has too few buttons to move a player by. */
export function useHints(station: Station, layout: ThumbLayout): Hints {
  const hasGamepad = useView(station, "hasGamepad");
  const hasRemote = useView(station, "status")?.devices.remote?.state === "connected";
  const device = hasGamepad ? "gamepad" : hasRemote && layout !== "two-thumbs" ? "remote" : "keyboard";
  return new Hints(device, layout, useView(station, "pairing"));
}

export function Keys({ names }: { names: string[] }) {
  return names.map((name) => <kbd key={name}>{name}</kbd>);
}

export function KeyLegend({ station, layout }: { station: Station; layout: ThumbLayout }) {
  return (
    <ul class="legend" aria-label="Keys">
      {RULES[layout] && <li class="rule">{RULES[layout]}</li>}
      {useHints(station, layout).legend.map(([keys, does]) => (
        <li key={does}>
          <Keys names={keys} /> {does}
        </li>
      ))}
    </ul>
  );
}
