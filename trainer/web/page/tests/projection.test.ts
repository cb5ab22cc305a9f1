import { describe, expect, test } from "vitest";
import { Projection, type ViewName } from "../src/review/projection";
import { seeded } from "./frames";

const PITCH = { length_m: 105, width_m: 68 };
const near = ({ x_m, y_m }: { x_m: number; y_m: number }) => ({
  x_m: expect.closeTo(x_m, 6),
  y_m: expect.closeTo(y_m, 6),
});

describe.for<[ViewName, number, number, number]>([
  ["isometric", 390, 700, 0],
  ["isometric", 1200, 700, 180],
  ["top-down", 390, 700, 180],
  ["top-down", 1200, 700, 0],
])("%s, %i by %i, attacking %i degrees", ([view, width, height, attackDeg]) => {
  const made = () => Object.assign(new Projection(PITCH, attackDeg), { view, width, height });

  test("a tap lands on the grass that is drawn under it", () => {
    const [projection, chance] = [made(), seeded(width)];
    for (let round = 0; round < 50; round++) {
      const spot = { x_m: 105 * chance() - 52, y_m: 68 * chance() - 34 };
      projection.drag({ x: 100, y: 100 }, { x: 200 * chance(), y: 200 * chance() }, 0.5 + chance());
      expect(projection.grass(projection.pixel(spot))).toEqual(near(spot));
    }
  });

  test("a pinch keeps the grass under the fingers", () => {
    const [projection, fingers] = [made(), { x: width / 3, y: height / 2 }];
    const held = projection.grass(fingers);
    projection.drag(fingers, fingers, 2);
    expect(projection.grass(fingers)).toEqual(near(held));
  });

  test("you attack upwards on a tall screen, and to the right on a wide one", () => {
    const { x, y } = made().pixel({ x_m: attackDeg ? -20 : 20, y_m: 0 });
    const [right, up] = [x - width / 2, height / 2 - y];
    expect(height > width ? up - Math.abs(right) : right - Math.abs(up)).toBeGreaterThan(0);
  });
});
