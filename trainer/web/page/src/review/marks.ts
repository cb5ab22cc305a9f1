// What a finger on the picture means on the pitch.
import { MathUtils } from "three";
import type { Frame, Note, NoteSpot, Spot } from "../../messages.generated";
import type { Lens, Pixel } from "./lens";
import type { Mark } from "./notebook";

export const CIRCLE_M = 2;
const SNAP_M = 2;
const FINGER_PX = 16;
const FURTHEST_M = 100; // that a note can hold

/** On the nearest player within 2 m, or whose body or number is under the finger; or else on the grass. */
export function snapped(lens: Lens, frame: Frame, pixel: Pixel): NoteSpot {
  const grass = lens.grass(pixel);
  const [nearest] = frame.players
    .map((player) => {
      const [foot, tag] = [lens.pixel(player), tagPixel(lens, player)];
      const fromBodyPx = apartPx(pixel, { x: foot.x, y: MathUtils.clamp(pixel.y, tag.y, foot.y) });
      // Where one player stands in front of another, a number wins over the body behind it.
      const rank = fromBodyPx + Math.min(apartPx(pixel, tag), apartPx(pixel, foot)) / 4;
      return { player, rank, isNear: fromBodyPx <= FINGER_PX || apartM(player, grass) <= SNAP_M };
    })
    .filter(({ isNear }) => isNear)
    .sort((a, b) => a.rank - b.rank);
  const kept = (metres: number) => Math.round(MathUtils.clamp(metres, -FURTHEST_M, FURTHEST_M) * 100) / 100;
  const { x_m, y_m } = nearest?.player ?? grass;
  return { x_m: kept(x_m), y_m: kept(y_m), player: nearest?.player.id ?? null };
}

/** Undefined while it has no length. A short one from a player ends on the grass, not back on him. */
export function arrow(lens: Lens, frame: Frame, from: Pixel, to: Pixel): Mark | undefined {
  const start = snapped(lens, frame, from);
  const others = frame.players.filter(({ id }) => id !== start.player);
  const end = snapped(lens, { ...frame, players: others }, to);
  return apartM(start, end) > 0 ? { kind: "arrow", start, end } : undefined;
}

/** Where a player's number is drawn: over his head, or on him when he is too small to see from above. */
export function tagPixel(lens: Lens, player: Spot): Pixel {
  const { x, y } = lens.pixel(player, lens.headM);
  if (lens.view === "isometric") return { x, y: y - 11 };
  return { x, y: lens.stature > 1.2 ? y : y - 12 - lens.pxPerM / 2 };
}

export function spotsOf(note: Note): Spot[] {
  return (note.marks as Mark[]).flatMap((mark) =>
    mark.kind === "arrow" ? [mark.start, mark.end] : [mark.at],
  );
}

export const apartPx = (a: Pixel, b: Pixel) => Math.hypot(a.x - b.x, a.y - b.y);
export const apartM = (a: Spot, b: Spot) => Math.hypot(a.x_m - b.x_m, a.y_m - b.y_m);
