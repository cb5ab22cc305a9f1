import { expect, test, vi } from "vitest";
import type { ButtonMap, Pairings } from "../messages.generated";
import { bindingsOf, controlOf, nameOf } from "../src/controls/bindings";
import { pressedOn } from "../src/controls/gamepad";
import { Hints } from "../src/controls/hints";
import { describe } from "../src/controls/remap";

vi.hoisted(() => vi.stubGlobal("location", { hostname: "localhost" }));

const mapped = (changes: Partial<ButtonMap>) =>
  ({ buttons: { keyboard: {}, gamepad: {}, remote: {}, ...changes }, usual_remote: {} }) as Pairings;

test("a changed key leaves its usual action, and a removed one does nothing", () => {
  const keys = bindingsOf("keyboard", mapped({ keyboard: { KeyL: "pass", Space: null } }));
  expect(["KeyL", "Space", "KeyF"].map((key) => keys.get(key))).toEqual(["pass", undefined, "shoot"]);
});

test("hints name a person's own key, then the handiest usual one, and never one that has gone", () => {
  expect(new Hints("keyboard", "two-thumbs").first("pass", "shoot")).toEqual(["J", "L"]);
  expect(new Hints("keyboard", "one-thumb").first("pass", "shoot")).toEqual(["Space", "F"]);
  const keyboard = { PageUp: "glance_or_answer_left", KeyF: "pass", KeyK: null, KeyR: null } as const;
  const hints = new Hints("keyboard", "one-thumb", mapped({ keyboard }));
  expect(hints.first("glance_left", "pass", "shoot")).toEqual(["Page Up", "F", "L"]);
  expect(hints.answer("left")).toEqual(["Page Up", "A"]);
  expect(hints.legend.map(([, does]) => does)).not.toContain("loft");
});

test("taking an action's last button says so", () => {
  expect(describe("keyboard", "KeyQ", "pass")).toBe(
    "Key Q now does “Pass”, in place of “Glance left”, which has no other keyboard button.",
  );
});

test("one button glances in play, and answers a question", () => {
  expect([false, true].map((isAsking) => controlOf("glance_or_answer_right", isAsking))).toEqual([
    "glanceRight",
    "right",
  ]);
});

test("a pad with no standard layout has buttons and axis ends, and none does anything at first", () => {
  const pad = { mapping: "", buttons: [{ pressed: true }], axes: [-1, 0.2, 1.29] } as unknown as Gamepad;
  expect(pressedOn(pad).map((button) => nameOf("gamepad", button))).toEqual(["Button 0", "Axis 0-"]);
  expect(pressedOn(pad).filter((button) => bindingsOf("gamepad").has(button))).toEqual([]);
});
