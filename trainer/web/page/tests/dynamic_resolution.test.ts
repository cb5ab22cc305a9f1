import { expect, test } from "vitest";
import { DynamicResolution } from "../src/screen/dynamic_resolution";

function drawn(resolution: DynamicResolution, frameMs: number, seconds: number): number {
  for (let ms = 0; ms < 1000 * seconds; ms += frameMs) resolution.note(frameMs);
  return resolution.share;
}

test("a slow machine draws fewer pixels, but never too few, and gets them back when it can", () => {
  const resolution = new DynamicResolution();
  expect(drawn(resolution, 100, 1)).toBeLessThan(1);
  expect(drawn(resolution, 100, 60)).toBeGreaterThan(0.3);
  expect(drawn(resolution, 16, 60)).toBe(1);
});

test("neither one long stall nor a phone that is saving power costs any pixels", () => {
  const resolution = new DynamicResolution();
  expect([drawn(resolution, 5000, 5), drawn(resolution, 33, 60)]).toEqual([1, 1]);
});
