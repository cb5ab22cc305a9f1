import { expect, test } from "vitest";
import type { Habit, PastSession } from "../messages.generated";
import { comparable, earlierScores, earlierValues } from "../src/report/trend";

const session = (value: number, formula: number, score: number | null, rest: Partial<PastSession> = {}) =>
  ({
    comparable: true,
    look_source: "head",
    habits: { release: { value, formula } },
    reading: { picture: { score } },
    ...rest,
  }) as PastSession;

const past = comparable(
  [
    session(1, 1, null),
    session(0.2, 2, 0),
    session(0.9, 2, 90, { comparable: false }),
    session(0.8, 2, 80, { look_source: "glance_buttons" }),
    session(0, 2, 30, { habits: {} }),
    session(0.4, 2, 40),
  ],
  "head",
);

test("a habit's trend keeps to like sessions and to today's formula", () => {
  expect(earlierValues(past, { id: "release", formula: 2 } as Habit)).toEqual([0.2, 0.4]);
});

test("a score of 0 is in the trend, and one that was not measured is not", () => {
  expect(earlierScores(past, "picture")).toEqual([0, 30, 40]);
});
