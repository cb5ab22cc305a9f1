import { expect, test } from "vitest";
import type { WallStation } from "../messages.generated";
import { gridFor, pagesOf } from "../src/kiosk/paging";

const bikes = (count: number, lost: number[] = []) =>
  Array.from({ length: count }, (_, index) => ({
    name: `bike-${count - index}`,
    presence: lost.includes(count - index) ? "lost" : "live",
    phase: "idle",
    devices: {},
  })) as WallStation[];
const names = (page: WallStation[]) => page.map(({ name }) => name);

test("on one page the bikes keep the order of their numbers, in trouble or not", () => {
  expect(pagesOf(bikes(11, [10]), 12).map(names)).toEqual([names(bikes(11)).reverse()]);
});

test("over several pages every bike is shown, and one that needs staff is on each", () => {
  const pages = pagesOf(bikes(30, [17]), 6).map(names);
  expect(new Set(pages.flat()).size).toBe(30);
  expect(pages.every((page) => page[0] === "bike-17" && page.length <= 6)).toBe(true);
});

test("when most need staff, none is pinned, or the rest would never be seen", () => {
  expect(pagesOf(bikes(12, [1, 2, 3, 4, 5, 6, 7]), 6).flat()).toHaveLength(12);
});

test("tiles grow to fill a wall, but never shrink below what can be read", () => {
  const wall = { widthPx: 1920, heightPx: 1080, remPx: 16 };
  for (const count of [1, 4, 12, 200]) {
    const { columns, rows, scale } = gridFor(count, wall, false);
    expect([columns * rows >= Math.min(count, 25), scale >= 1]).toEqual([true, true]);
  }
});
