import { expect, test } from "vitest";
import type { Reception } from "../messages.generated";
import { sentence } from "../src/report/sentences";

test.for([
  [true, true, "run across you to your left foot. That was right: the way forward was open."],
  [true, false, "run across you to your left foot. But a man shut the way forward."],
  [false, true, "without letting it run across you. That was right: a man shut the way forward."],
  [false, false, "without letting it run across you. But the way forward was open."],
  [null, true, "run across you to your left foot."],
] as const)("the far foot, done: %s, good: %s", ([done, good, ending]) => {
  const reception = { foot: "left", marks: { back_foot: { done, good } } } as unknown as Reception;
  expect(sentence("back_foot", reception).slice(-ending.length)).toBe(ending);
});

test("a quick pass that was marked down was rushed", () => {
  const quick = { held_s: 0.4, allowed_s: 2, ending: "played", opponent_m: 9 };
  const reception = { ...quick, marks: { release: { done: null, good: false } } } as unknown as Reception;
  expect(sentence("release", reception)).toContain("rushed");
});
