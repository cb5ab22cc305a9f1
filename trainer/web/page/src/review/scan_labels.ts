// Where each scan's age is written, clear of the others and of the players' numbers.
import type { Frame, Scan } from "../../messages.generated";
import type { Pixel, Projection } from "./projection";
import { TAG_PX, tagsOf, youLiftPx } from "./tags";

const LETTER_PX = 7; // a little over the widest figure, at the overlay's size
const LINE_PX = 16;
const YOU_PX = 36;
const FURTHER_PX = [0, 10, 20, 30, 40, 50, 60, 70, 80];

type Box = Pixel & { wide: number; high: number };
export type ScanLabel = Pixel & { text: string };

/** The newest choose first. Each may move on along its line of sight, and is left out if it finds no room. */
export function scanLabels(
  scans: Scan[],
  placeOf: (scan: Scan, furtherPx: number) => Pixel,
  projection: Projection,
  frame: Frame,
): ScanLabel[] {
  const taken: Box[] = tagsOf(projection, frame).flatMap(({ player, x, y }) => [
    { x, y, wide: 2 * TAG_PX + 2, high: 2 * TAG_PX + 2 },
    ...(player.id === frame.you ? [{ x, y: y - youLiftPx(projection), wide: YOU_PX, high: LINE_PX }] : []),
  ]);
  const labels: ScanLabel[] = [];
  for (const scan of [...scans].sort((a, b) => a.before_s - b.before_s)) {
    const text = `${scan.before_s.toFixed(1)} s${scan.well_timed ? "" : " !"}`;
    const size = { wide: text.length * LETTER_PX, high: LINE_PX };
    const box = FURTHER_PX.map((px) => placeOf(scan, px))
      .flatMap(({ x, y }) => [y, y - LINE_PX, y + LINE_PX].map((y) => ({ x, y, ...size })))
      .find((each) => !taken.some((other) => overlap(each, other)));
    if (!box) continue;
    taken.push(box);
    labels.push({ x: box.x, y: box.y, text });
  }
  return labels;
}

const overlap = (a: Box, b: Box) =>
  Math.abs(a.x - b.x) < (a.wide + b.wide) / 2 && Math.abs(a.y - b.y) < (a.high + b.high) / 2;
