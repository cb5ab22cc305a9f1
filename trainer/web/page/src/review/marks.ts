// What a finger on the picture means on the pitch.
import { MathUtils } from "three";
import type { Note, NoteSpot, ReportPoint } from "../../messages.generated";
import type { Playhead } from "./playhead";
import { apartPx, type Pixel } from "./projection";
import { TAG_PX, tagsOf } from "./tags";
import type { Mark } from "./versions";

export const CIRCLE_M = 2;
const SNAP_M = 2;
const UNMOVED_M = 0.1;
const FINGER_PX = 16;
const FURTHEST_M = 100; // that a note can hold

/** On the nearest player within 2 m, or whose body or number is under the finger; or else on the grass. */
export function snapped(playhead: Playhead, pixel: Pixel, except?: NoteSpot): NoteSpot {
  const { projection } = playhead;
  const grass = projection.grass(pixel);
  const [nearest] = playersOnShow(playhead)
    .filter(({ player, sim }) => player.id !== except?.player || !sim !== !except.sim)
    .map(({ player, sim, ...tag }) => {
      const foot = projection.pixel(player);
      const fromBodyPx = apartPx(pixel, { x: foot.x, y: MathUtils.clamp(pixel.y, tag.y, foot.y) });
      const fromTagPx = apartPx(pixel, tag);
      // Numbers are drawn over bodies, so one under the finger wins.
      const rank = fromTagPx <= TAG_PX ? fromTagPx - TAG_PX : Math.min(fromBodyPx, fromTagPx);
      return { player, sim, rank, isNear: rank <= FINGER_PX || apartM(player, grass) <= SNAP_M };
    })
    .filter(({ isNear }) => isNear)
    .sort((a, b) => a.rank - b.rank);
  const kept = (metres: number) => Math.round(MathUtils.clamp(metres, -FURTHEST_M, FURTHEST_M) * 100) / 100;
  const { x_m, y_m } = nearest?.player ?? grass;
  return { x_m: kept(x_m), y_m: kept(y_m), player: nearest?.player.id ?? null, sim: nearest?.sim ?? null };
}

/** The sim's come first, as they are drawn over the ghosts. One who stands on his ghost is the real one. */
function playersOnShow({ projection, frame, staged, sim }: Playhead) {
  if (!frame) return [];
  const real = tagsOf(projection, frame).map((tag) => ({ ...tag, sim: null }));
  if (!staged || !sim) return real;
  const solid = tagsOf(projection, staged).map((tag) => {
    const ghost = frame.players[tag.player.id] ?? tag.player;
    const hasMoved = apartM(tag.player, ghost) > UNMOVED_M;
    return hasMoved
      ? { ...tag, sim: { tick: sim.from, seed: sim.seed } }
      : { ...tag, player: ghost, sim: null };
  });
  return [...solid, ...real];
}

/** Undefined while it has no length. A short one from a player ends on the grass, not back on him. */
export function arrow(playhead: Playhead, from: Pixel, to: Pixel): Mark | undefined {
  const start = snapped(playhead, from);
  const end = snapped(playhead, to, start);
  return apartM(start, end) > 0 ? { kind: "arrow", start, end } : undefined;
}

export function spotsOf(note: Note): NoteSpot[] {
  return (note.marks as Mark[]).flatMap((mark) =>
    mark.kind === "arrow" ? [mark.start, mark.end] : [mark.at],
  );
}

const apartM = (a: ReportPoint, b: ReportPoint) => Math.hypot(a.x_m - b.x_m, a.y_m - b.y_m);
