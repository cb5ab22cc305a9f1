import { MathUtils, Vector3 } from "three";
import { afterEach, expect, test, vi } from "vitest";
import type { XrBuzz, XrPose, XrView } from "../messages.generated";
import { between } from "../src/station/playback";
import { inRiderSpace } from "../src/xr/axes";
import { Frames } from "../src/xr/frames";
import { buzz } from "../src/xr/haptics";
import { Link } from "../src/xr/link";
import { riderToPitch } from "../src/xr/viewpoint";
import { frame } from "./frames";

class FakeSocket {
  static readonly OPEN = 1;
  static readonly CLOSED = 3;
  static made: FakeSocket[] = [];
  readyState = FakeSocket.OPEN;
  bufferedAmount = 0;
  sent: string[] = [];
  onmessage: ((event: { data: string }) => void) | null = null;
  constructor() {
    FakeSocket.made.push(this);
  }
  send = (text: string) => this.sent.push(text);
  close = () => Object.assign(this, { readyState: FakeSocket.CLOSED });
  say = (kind: string) => this.onmessage?.({ data: JSON.stringify({ kind }) });
}

function opened(): [Link, FakeSocket] {
  vi.useFakeTimers();
  vi.stubGlobal("WebSocket", Object.assign(FakeSocket, { made: [] }));
  const link = new Link("", () => {});
  link.open();
  return [link, FakeSocket.made[0] as FakeSocket];
}

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test("a socket that goes quiet is out of contact in half a second, and is replaced in the end", () => {
  const [link, socket] = opened();
  socket.say("idle");
  vi.advanceTimersByTime(400);
  expect(link.isLive).toBe(true);
  vi.advanceTimersByTime(200);
  expect([link.isLive, FakeSocket.made.length]).toEqual([false, 1]);
  vi.advanceTimersByTime(5000);
  expect([socket.onmessage, FakeSocket.made.length]).toEqual([null, 2]);
});

test.each([
  ["idle", 2],
  ["in_use", 1],
  ["unpaired", 1],
])("a socket that closes after %s makes %i in all", (kind, sockets) => {
  const [, socket] = opened();
  socket.say(kind);
  socket.close();
  vi.advanceTimersByTime(1000);
  expect(FakeSocket.made.length).toBe(sockets);
});

test("frames do not pile up behind a stall", () => {
  const [link, socket] = opened();
  link.send({ kind: "untracked" });
  socket.bufferedAmount = 100_000;
  link.send({ kind: "untracked" });
  expect(socket.sent.length).toBe(1);
});

test("a buzz goes to its hand by either API, unless it is late", () => {
  const [pulse, playEffect] = [vi.fn(), vi.fn()];
  const axes = [0, 0, 0, 0];
  const inputSources = [
    { handedness: "right", gamepad: { axes, vibrationActuator: { playEffect } } },
    { handedness: "left", gamepad: { axes, hapticActuators: [{ pulse }] } },
  ];
  const send = (hand: XrBuzz["hand"], inMs: number) =>
    buzz({ inputSources } as unknown as XRSession, {
      kind: "buzz",
      hand,
      amplitude: 1,
      seconds: 0.15,
      until_ms: performance.now() + inMs,
    });
  send("left", -1);
  send("left", 60_000);
  expect([pulse.mock.calls, playEffect.mock.calls]).toEqual([[[1, 150]], []]);
  send("right", 60_000);
  expect([pulse.mock.calls.length, playEffect.mock.calls[0]?.[1].duration]).toEqual([1, 150]);
});

test("yaw gain multiplies a turn about the head, wherever it has leant", () => {
  const half = MathUtils.degToRad(30) / 2;
  const head: XrPose = { position: [0.2, -0.1, -0.3], orientation: [0, Math.sin(half), 0, Math.cos(half)] };
  const match = frame(0, { id: 0, x_m: 10, y_m: 5 }, { you: 0, view_deg: 180 });
  const settings = { standpoint: [0, 0, 0] as XrView["standpoint"], eye_height_m: 1.7, yaw_gain: 3 };
  const onPitch = riderToPitch(settings, match, head).multiply(inRiderSpace(head));
  expect(new Vector3().setFromMatrixPosition(onPitch).distanceTo(new Vector3(9.7, 5.2, 1.6))).toBeCloseTo(0);
  expect(new Vector3(1, 0, 0).transformDirection(onPitch).y).toBeCloseTo(-1); // 90° to the left of -x
});

test("a snap turn is never shown half made", () => {
  const halfWay = (view_deg: number) => between(frame(0), frame(1, {}, { view_deg }), 0.5).view_deg;
  expect([halfWay(30), halfWay(2)]).toEqual([30, 1]);
});

test("a replay moves at every picture, though its ticks come less often", () => {
  const frames = new Frames();
  const recorded = (tick: number) => frame(tick, { x_m: tick / 10 });
  const shown = Array.from({ length: 72 }, (_, picture) => {
    const nowMs = (1000 * picture) / 72;
    const tick = 0.5 * Math.floor(nowMs * 0.06);
    const before = 12 * Math.floor(tick / 12);
    const isNew =
      picture === 0 || before > 12 * Math.floor((0.5 * Math.floor((nowMs - 1000 / 72) * 0.06)) / 12);
    const sent = isNew ? [recorded(before), recorded(before + 12)] : null;
    frames.load({ frames: sent, tick, table: null } as XrView, nowMs);
    return frames.at(nowMs)?.players[0]?.x_m ?? 0;
  });
  const steps = shown.slice(11).map((x, index) => x - (shown[index + 10] ?? 0));
  expect(Math.min(...steps) / Math.max(...steps)).toBeGreaterThan(0.6);
});
