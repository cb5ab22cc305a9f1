import { expect, test } from "vitest";
import type { Frame } from "../messages.generated";
import { framingOfVerdict } from "../src/question/framing";
import { Playback, shownPlayers } from "../src/station/playback";
import { frame } from "./frames";

function scene(tick: number, others_hidden: boolean): Frame {
  const [me] = frame(tick).players;
  const players = [
    { ...me, id: 0, x_m: 10 },
    { ...me, id: 1 },
  ] as Frame["players"];
  return frame(tick, {}, { players, you: 1, others_hidden, ball: { x_m: 0, y_m: -4, z_m: 0, owner: null } });
}

test("the others vanish and come back while the tick stands still, and play then goes on at once", () => {
  const playback = new Playback();
  let nowMs = 0;
  function after(frames: Frame[]) {
    for (const each of frames) {
      nowMs += 1000 / 30;
      playback.add(each, nowMs);
      playback.at(nowMs);
    }
    const shown = playback.at(nowMs) as Frame;
    return [Math.round(shown.tick), shownPlayers(shown).map(({ id }) => id)];
  }
  const running = (first: number) => [0, 2, 4, 6, 8].map((ticks) => scene(first + ticks, false));
  expect(after(running(0))).toEqual([6, [0, 1]]);
  expect(after([scene(8, true)])).toEqual([8, [1]]);
  expect(after(Array(60).fill(scene(8, true)))).toEqual([8, [1]]);
  expect(after(Array(45).fill(scene(8, false)))).toEqual([8, [0, 1]]);
  expect(after(running(10))).toEqual([16, [0, 1]]);
});

test("the verdict is seen as you face the ball, from high enough to hold the player it is about", () => {
  const framing = framingOfVerdict(scene(0, false), 0);
  expect(framing).toMatchObject({ upDeg: -90, marked: 0 });
  expect(framing?.reachM).toBeGreaterThan(10);
});
