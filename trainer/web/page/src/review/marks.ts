// What a finger on the picture means on the pitch.
import { MathUtils } from "three";
import type { Frame, Note, NoteSpot, Spot } from "../../messages.generated";
import { apartPx, type Lens, type Pixel } from "./lens";
import type { Mark } from "./notebook";
import { TAG_PX, tagsOf } from "./tags";

export const CIRCLE_M = 2;
const SNAP_M = 2;
const FINGER_PX = 16;
const FURTHEST_M = 100; // that a note can hold

/** On the nearest player within 2 m, or whose body or number is under the finger; or else on the grass. */
export function snapped(lens: Lens, frame: Frame, pixel: Pixel, except: number | null = null): NoteSpot {
  const grass = lens.grass(pixel);
  const [nearest] = tagsOf(lens, frame)
    .filter(({ player }) => player.id !== except)
    .map(({ player, ...tag }) => {
      const foot = lens.pixel(player);
      const fromBodyPx = apartPx(pixel, { x: foot.x, y: MathUtils.clamp(pixel.y, tag.y, foot.y) });
      const fromTagPx = apartPx(pixel, tag);
      // Numbers are drawn over bodies, so one under the finger wins.
      const rank = fromTagPx <= TAG_PX ? fromTagPx - TAG_PX : Math.min(fromBodyPx, fromTagPx);
      return { player, rank, isNear: rank <= FINGER_PX || apartM(player, grass) <= SNAP_M };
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
  const end = snapped(lens, frame, to, start.player);
  return apartM(start, end) > 0 ? { kind: "arrow", start, end } : undefined;
}

export function spotsOf(note: Note): Spot[] {
  return (note.marks as Mark[]).flatMap((mark) =>
    mark.kind === "arrow" ? [mark.start, mark.end] : [mark.at],
  );
}

const apartM = (a: Spot, b: Spot) => Math.hypot(a.x_m - b.x_m, a.y_m - b.y_m);
