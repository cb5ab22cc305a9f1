import { beforeEach, expect, test, vi } from "vitest";
import type { ControlsMessage } from "../messages.generated";
import { InputState } from "../src/controls/input_state";
import { dragDeg } from "../src/controls/kick_button";
import type { Station } from "../src/station/station";
import { frame } from "./frames";

const browser = new EventTarget();

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("document", browser);
  vi.stubGlobal("addEventListener", browser.addEventListener.bind(browser));
});

function playing(view = {}) {
  const sent: ControlsMessage[] = [];
  const input = new InputState({ view, commands: { input: sent.push.bind(sent) } } as unknown as Station);
  const stop = input.play();
  const after = (ms: number) => vi.advanceTimersByTime(ms) && sent.at(-1);
  return { input, sent, stop, after };
}

test("a page that only watches sends nothing, and one that has played falls silent again", () => {
  const { input, sent, after } = playing();
  expect(after(1000)).toBeUndefined();
  input.press("J", "pass");
  input.release("J");
  after(6000);
  const count = sent.length;
  after(1000);
  expect([count > 50, sent.length]).toEqual([true, count]);
});

test("a tap is held long enough for the engine to see it", () => {
  const { input, after } = playing();
  input.press("J", "pass");
  input.release("J");
  expect([after(100)?.pass, after(100)?.pass]).toEqual([true, false]);
});

test("a quick look each way does not cancel out", () => {
  const { input, after } = playing();
  input.press("Q", "glanceLeft");
  input.release("Q");
  expect(after(50)?.glance).toBe("left");
  input.press("E", "glanceRight");
  expect(after(50)?.glance).toBe("right");
});

test("a diagonal is no faster than a straight run", () => {
  const { input, after } = playing();
  input.press("W", "up");
  input.press("A", "left");
  const { forward = 0, left = 0 } = after(50)?.move ?? {};
  expect([forward === left, Math.hypot(forward, left)]).toEqual([true, expect.closeTo(1, 2)]);
});

test.for(["blur", "visibilitychange"])("every control is let go on %s", (event) => {
  const { input, after } = playing();
  input.press("Shift", "sprint");
  input.tilt(1, "move", { forward: 1, left: 0 });
  browser.dispatchEvent(new Event(event));
  expect(after(50)).toMatchObject({ sprint: false, move: { forward: 0, left: 0 } });
});

test("once play is over, a press sends nothing", () => {
  const { input, sent, stop, after } = playing();
  stop();
  input.press("J", "pass");
  after(200);
  expect(sent).toEqual([]);
});

// Away attacks -x, and looks along +y, which is to his right.
const AWAY = frame(0, { id: 0, gaze_deg: 90 }, { you: 0, view_deg: 180 });

test.for([
  ["up", 0, -40, { forward: 0, left: -1 }],
  ["left", -40, 0, { forward: 1, left: 0 }],
  ["down", 0, 40, { forward: 0, left: 1 }],
] as const)("a pass dragged %s goes that way in the picture", ([, rightPx, downPx, { forward, left }]) => {
  const { input, sent } = playing({ frame: AWAY });
  input.kickAcrossPicture("pass", dragDeg(rightPx, downPx) ?? Number.NaN);
  const move = { forward: expect.closeTo(forward), left: expect.closeTo(left) };
  expect(sent[0]).toMatchObject({ pass: true, move });
});

test("a thumb that slides a little has tapped", () => {
  expect(dragDeg(8, -8)).toBeUndefined();
});

test("an aim takes the keys' place for as long as its kick is held, and no longer", () => {
  const { input, after } = playing({ frame: AWAY });
  input.press("A", "left");
  input.kickTowards("loft", 180);
  expect(after(100)).toMatchObject({ loft: true, move: { forward: 1 } });
  expect(after(50)).toMatchObject({ loft: false, move: { forward: 0, left: 1 } });
});

test("a drag that ends after the game has stopped to ask does not answer", () => {
  const { input, sent } = playing({ frame: { ...AWAY, others_hidden: true } });
  input.kickAcrossPicture("pass", 90);
  expect(sent).toEqual([]);
});

test("a pass can be aimed during the verdict, when the picture faces the ball", () => {
  const facing = { ...AWAY, ball: { ...AWAY.ball, x_m: 5 } };
  const { input, sent } = playing({ frame: facing, hud: { question: {} } });
  input.kickAcrossPicture("pass", 0);
  expect(sent[0]).toMatchObject({ pass: true, move: { forward: -1 } });
});
