// Which tiles are in view, and how large.
import type { WallStation } from "../../messages.generated";
import type { Room } from "./use_size";
import { isInSession, needsStaff } from "./wording";

export interface Grid {
  columns: number;
  rows: number;
  /** The size of a tile's text, in rem. */
  scale: number;
}

const TILE_REM = { width: 16, height: 11.5, withButtons: 15 };
const MAX_SCALE = 1.5;
const MAX_ACROSS = 5; // keeps a page's pitches within what the kiosk will send
const PINNED_SHARE = 1 / 3;
const BY_NAME = new Intl.Collator("en", { numeric: true });

/** The largest tiles that hold them all, or else as many as can be read from across a room. */
export function gridFor(count: number, room: Room, hasButtons: boolean): Grid {
  const across = room.widthPx / room.remPx / TILE_REM.width;
  const down = room.heightPx / room.remPx / (hasButtons ? TILE_REM.withButtons : TILE_REM.height);
  const fitting = (tiles: number) => Math.max(1, Math.min(Math.floor(tiles), MAX_ACROSS));
  const grid = (columns: number, rows: number): Grid => ({
    columns,
    rows,
    scale: Math.min(across / columns, down / rows, MAX_SCALE),
  });
  let best = grid(fitting(across), fitting(down));
  for (let columns = best.columns; columns >= 1; columns--) {
    const rows = Math.max(1, Math.ceil(count / columns));
    if (rows <= fitting(down) && grid(columns, rows).scale >= best.scale) best = grid(columns, rows);
  }
  return best;
}

/** On one page each keeps its place. On several, trouble leads, and a little of it stays on every page. */
export function pagesOf(stations: WallStation[], size: number): WallStation[][] {
  const named = [...stations].sort((one, other) => BY_NAME.compare(one.name, other.name));
  if (named.length <= size) return [named];
  const ranked = named.sort((one, other) => rank(one) - rank(other));
  const troubled = ranked.filter(needsStaff).length;
  const pinned = ranked.splice(0, troubled <= size * PINNED_SHARE ? troubled : 0);
  const pages = [];
  while (ranked.length) pages.push([...pinned, ...ranked.splice(0, size - pinned.length)]);
  return pages;
}

function rank(station: WallStation): number {
  if (needsStaff(station)) return 0;
  if (station.presence === "offline") return 3;
  return isInSession(station) ? 1 : 2;
}
