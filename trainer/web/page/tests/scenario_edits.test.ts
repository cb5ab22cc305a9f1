import { expect, test } from "vitest";
import type { Scenario } from "../messages.generated";
import { asYou, heldBy, withBallAt, withNewPlayer, without, withPass } from "../src/scenarios/edits";
import { TopView } from "../src/scenarios/top_view";

const SCENARIO: Scenario = {
  version: 1,
  title: "A pass",
  format: "8v8",
  seconds: 20,
  you: "home:8",
  ball: { held_by: "home:2", pass_to: "home:8" },
  home: {
    players: [
      { number: 2, at_m: [-4, -12] },
      { number: 5, at_m: [-20, 0] },
      { number: 8, at_m: [0, 0] },
    ],
  },
  away: { players: [{ number: 4, at_m: [10, 0] }] },
};

test("the pass stays only with a holder who can still play it", () => {
  expect(heldBy(SCENARIO, "home:5").ball).toEqual({ held_by: "home:5", pass_to: "home:8" });
  expect(heldBy(SCENARIO, "home:8").ball).toEqual({ held_by: "home:8" });
  expect(heldBy(SCENARIO, "away:4").ball).toEqual({ held_by: "away:4" });
  expect(asYou(SCENARIO, "home:2").ball).toEqual({ held_by: "home:2" });
});

test("a ball or a pass snaps to a player, but a pass never to an opponent", () => {
  expect(withBallAt(SCENARIO, [9, 0], 2).ball).toEqual({ held_by: "away:4" });
  expect(withBallAt(SCENARIO, [5, 5], 2).ball).toEqual({ at_m: [5, 5] });
  expect(withPass(SCENARIO, "home:2", [-19, 0], 2).ball).toEqual({ held_by: "home:2", pass_to: "home:5" });
  expect(withPass(SCENARIO, "home:2", [9, 0], 2).ball).toEqual({ held_by: "home:2", pass_to_m: [9, 0] });
});

test("nothing names a player who has been removed", () => {
  expect(without(SCENARIO, "home:2").ball).toEqual({ at_m: [-4, -12] });
  expect(without(asYou(SCENARIO, "home:5"), "home:8").ball).toEqual({ held_by: "home:2" });
});

test("a new player has a free number and a clear spot", () => {
  const [after, who] = withNewPlayer(SCENARIO, "home");
  expect([who, after.home.players.at(-1)?.at_m]).toEqual(["home:3", [-4, -4]]);
});

test.each([
  [800, 500],
  [360, 560],
])("a pixel of a %i by %i view leads back to its spot, and never off the pitch", (width, height) => {
  const view = new TopView({ length_m: 70, width_m: 50 }, width, height);
  expect(view.spot(view.pixel([12.3, -4.5]))).toEqual([12.3, -4.5]);
  expect(view.spot([-99, -99]).map(Math.abs)).toEqual([35, 25]);
});
