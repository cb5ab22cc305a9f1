import { expect, test } from "vitest";
import type { Moment } from "../messages.generated";
import { MomentFrames, type ReplayView } from "../src/report/moment_frames";
import { advanced, from } from "../src/report/replay";

const MOMENT = {
  you: 0,
  marked: 1,
  at_s: 0.2,
  players: [{ team: "away" }, { team: "home" }],
  moves: ["stand", "run"],
  frames: [0, 1, 2].map((x) => ({
    ball: [5, 0, 0],
    players: [
      [x, 0, 0, 1, 10 * x],
      [1, 20, 90, 0, 0],
    ],
  })),
  gaze_deg: [0, 60, 170, -170, 0, 0, 0, 0, 0],
} as Moment;
const moment = new MomentFrames(MOMENT, { length_m: 70, width_m: 50 });

test("players glide between the frames", () => {
  expect(moment.at(0.1)?.players[0]).toMatchObject({ x_m: 0.5, move: "run", move_phase: 0.05 });
});

test("a glance that falls between two frames is shown, and turns the short way", () => {
  const gazes = [0.05, 0.125].map((timeS) => moment.at(timeS)?.players.map(({ gaze_deg }) => gaze_deg));
  expect(gazes).toEqual([
    [60, 90],
    [180, 90],
  ]);
});

test("from above the rider attacks up the page, and the marked player is in the picture", () => {
  expect(moment.framing).toMatchObject({ upDeg: 180, marked: 1 });
  expect(moment.framing.reachM).toBeGreaterThan(20);
});

test("a replay waits at the question", () => {
  const times = [0.1, 0.3, 1.3, 1.5, 2].map((playedS) => moment.timeAfter(playedS, "eyes")?.toFixed(1));
  expect(times).toEqual(["0.1", "0.2", "0.2", "0.3", undefined]);
});

test.for<[ReplayView, boolean, string[]]>([
  ["eyes", true, ["0 eyes", "0 above", "1 eyes", "1 above"]],
  ["above", true, ["0 above", "1 above"]],
  ["eyes", false, ["0 eyes", "0 above"]],
])("begun from %s, all of them: %s", ([first, isOfAll, course]) => {
  const shown = new Set<string>();
  let replay = from(0, first, isOfAll);
  while (replay.playedS !== undefined) {
    shown.add(`${replay.index} ${replay.view}`);
    replay = advanced(replay, 0.1, [moment, moment], first);
  }
  expect([[...shown], replay]).toEqual([course, { index: 0, view: "above", timeS: 0.2 }]);
});
