import { expect, test } from "vitest";
import type { Frame, FramePlayer } from "../messages.generated";
import { frameAt } from "../src/review/tweening";
import { Playback } from "../src/station/playback";
import { frame, seeded } from "./frames";

const SPEED_MPS = 6;
const TICK_MS = 1000 / 60;
type Shown = FramePlayer & { nowMs: number };

/** He runs along x, spinning, a stride each half second. */
const running = (tick: number) =>
  frame(tick, {
    x_m: (SPEED_MPS * tick) / 60,
    gaze_deg: ((tick * 6 + 180) % 360) - 180,
    move_phase: (tick / 30) % 1,
  });
const everyOtherTick = (until: number) => Array.from({ length: until / 2 }, (_, index) => 2 * index);

/** The first player as each 60 Hz picture shows him. */
function played(arrivals: [atMs: number, Frame][]): Shown[] {
  const [playback, shown] = [new Playback(), [] as Shown[]];
  for (let nowMs = arrivals[0]?.[0] ?? 0; arrivals.length; nowMs += TICK_MS) {
    for (let next = arrivals[0]; next && next[0] <= nowMs; next = arrivals[0]) {
      playback.add(next[1], next[0]);
      arrivals.shift();
    }
    shown.push({ nowMs, ...(playback.at(nowMs)?.players[0] as FramePlayer) });
  }
  return shown;
}

function steps(shown: Shown[], field: "x_m" | "gaze_deg" | "move_phase", wrap = 0): number[] {
  return shown.slice(1).map((now, index) => {
    const step = now[field] - (shown[index] as Shown)[field];
    return wrap ? (step + wrap) % wrap : step;
  });
}

const worstShareOff = (values: number[], usual: number) =>
  Math.max(...values.map((value) => Math.abs(value / usual - 1)));

test("frames that come up to 80 ms late are shown at an even pace", () => {
  const late = seeded(1);
  let atMs = 0;
  const arrivals = everyOtherTick(600).map((tick): [number, Frame] => {
    atMs = Math.max(atMs, tick * TICK_MS + 80 * late());
    return [atMs, running(tick)];
  });
  const settled = played(arrivals).slice(60);
  expect(worstShareOff(steps(settled, "x_m"), SPEED_MPS / 60)).toBeLessThan(0.25);
  expect(worstShareOff(steps(settled, "gaze_deg", 360), 6)).toBeLessThan(0.25);
  expect(worstShareOff(steps(settled, "move_phase", 1), 1 / 30)).toBeLessThan(0.25);
  expect(Math.max(...settled.map(({ nowMs, x_m }) => nowMs - (1000 * x_m) / SPEED_MPS))).toBeLessThan(150);
});

test("after a pause it goes on from where it stopped", () => {
  const shown = played(
    everyOtherTick(120).map((tick) => [tick * TICK_MS + (tick > 60 ? 5000 : 0), running(tick)]),
  );
  expect(Math.min(...steps(shown, "x_m"))).toBeGreaterThanOrEqual(0);
  expect(Math.max(...steps(shown, "x_m"))).toBeLessThan((3 * SPEED_MPS) / 60);
  expect(shown.at(-1)?.x_m).toBeCloseTo(SPEED_MPS * 2, 0);
});

test.for([62, 0])("a player who is put close by at tick %i jumps there", (nextTick) => {
  const frames = [
    ...everyOtherTick(62).map((tick) => frame(tick)),
    ...everyOtherTick(60).map((tick) => frame(nextTick + tick, { x_m: 3, gaze_deg: 90 })),
  ];
  const shown = played(frames.map((each, index) => [index * 2 * TICK_MS, each]));
  expect(new Set(shown.map(({ x_m, gaze_deg }) => `${x_m} ${gaze_deg}`))).toEqual(new Set(["0 0", "3 90"]));
});

test("between saved frames a head turns the short way, and the score waits for the later one", () => {
  const frames = [
    frame(0, { gaze_deg: 170 }, { score: { home: 0, away: 0 } }),
    frame(12, { x_m: 1, gaze_deg: -170 }, { score: { home: 1, away: 0 } }),
  ];
  expect(frameAt(frames, 6)).toMatchObject({ score: { home: 0 }, players: [{ x_m: 0.5, gaze_deg: 180 }] });
  expect([frameAt(frames, -5), frameAt(frames, 99)]).toEqual(frames);
});

test.for([
  [8, 4],
  [30, 30],
])("a ball that is %i m on at the next saved frame is shown at %i m halfway", ([x_m = 0, halfway]) => {
  const frames = [frame(0), frame(12, {}, { ball: { x_m, y_m: 0, z_m: 0, owner: null } })];
  expect(frameAt(frames, 6)?.ball.x_m).toBe(halfway);
});
