// Where the players' numbers go on the screen.
import type { Frame, FramePlayer } from "../../messages.generated";
import { apartPx, type Pixel, type Projection } from "./projection";

export const TAG_PX = 9;
const APART_PX = 1.8 * TAG_PX;
const NUDGES = 3;

export interface Tag extends Pixel {
  player: FramePlayer;
}

/** Over each head, or in place of a body too small to see. Those that would hide each other are eased apart. */
export function tagsOf(projection: Projection, frame: Frame): Tag[] {
  const liftPx = projection.isPlan
    ? 0
    : projection.view === "isometric"
      ? TAG_PX + 2
      : TAG_PX + projection.pxPerM * 0.7;
  const tags = frame.players.map((player) => {
    const { x, y } = projection.pixel(player, projection.headM);
    return { player, x, y: y - liftPx };
  });
  for (let nudge = 0; nudge < NUDGES; nudge++) {
    for (const [place, one] of tags.entries()) {
      for (const other of tags.slice(place + 1)) easeApart(one, other);
    }
  }
  return tags;
}

/** How far above your number "YOU" is written: clear of a circle, where that is drawn round the number. */
export const youLiftPx = (projection: Projection) => (projection.isPlan ? 3 : 2) * TAG_PX;

function easeApart(one: Pixel, other: Pixel): void {
  const gap = apartPx(one, other);
  if (gap >= APART_PX) return;
  const way = Math.atan2(other.y - one.y, other.x - one.x);
  const [x, y] = [(Math.cos(way) * (APART_PX - gap)) / 2, (Math.sin(way) * (APART_PX - gap)) / 2];
  [one.x, one.y, other.x, other.y] = [one.x - x, one.y - y, other.x + x, other.y + y];
}
