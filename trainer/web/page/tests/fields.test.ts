import { expect, test } from "vitest";
import type { AvailableChoices } from "../messages.generated";
import { asChange, fieldsFor } from "../src/controls/fields";
import type { Choices } from "../src/station/view";

const OFFER = {
  formations: { "7v7": ["2-3-1", "3-2-1"] } as AvailableChoices["formations"],
  workouts: ["4x4"],
  drills: [{ name: "last-man" }],
} as AvailableChoices;
const shown = (settings: Choices, chosen: Choices = {}) => Object.keys(fieldsFor(settings, chosen, OFFER));

test.for<Choices>([{ mode: "match" }, { mode: "last-man" }, { mode: "situations" }, { programme: "quick" }])(
  "with %o a workout is never out of sight, and takes the length's place",
  (settings) => {
    const fields = shown({ ...settings, workout: "4x4" });
    expect([fields.includes("workout"), fields.includes("minutes")]).toEqual([true, false]);
  },
);

test("a programme shows a length only if one was chosen for it", () => {
  const settings = { programme: "quick", minutes: 10 };
  expect(shown(settings)).not.toContain("minutes");
  expect(shown(settings, { minutes: 10 })).toContain("minutes");
});

test("a length that is not in the list is offered in its place among the rest", () => {
  const minutes = fieldsFor({ mode: "match", minutes: 2.5 }, {}, OFFER).minutes?.map(([value]) => value);
  expect(minutes?.slice(0, 4)).toEqual([1, 2, 2.5, 3]);
});

test("only Outrider has an intensity, and not under a workout", () => {
  const games = [{ mode: "outrider" }, { mode: "match" }, { mode: "outrider", workout: "4x4" }];
  expect(games.map((settings) => shown(settings).includes("intensity"))).toEqual([true, false, false]);
});

test("questions can be turned off in a game, and the test has nothing to choose", () => {
  expect([shown({ mode: "match" }).at(-1), shown({ mode: "test" })]).toEqual(["questions", []]);
});

test("a game and Situations offer their format's formations, and a drill has none", () => {
  const offered = (mode: string) => fieldsFor({ mode, format: "7v7" }, {}, OFFER).opponent_formation?.length;
  expect(["match", "situations", "last-man"].map(offered)).toEqual([2, 2, undefined]);
});

test("another format leaves the formations behind, and nothing else does", () => {
  expect(asChange("format", "9v9")).toEqual({ format: "9v9", formation: null, opponent_formation: null });
  expect(asChange("level", "pro")).toEqual({ level: "pro" });
});
