import type { Color } from "three";
import type { Frame, XrView } from "../../messages.generated";
import { yourPlayer } from "../stadium/stadium";
import type { Highlights } from "../stadium/turf";
import { shownPlayers } from "../station/playback";

const RING_M = 0.8;

/** What the station wants shown on the grass, round figures that are `size` times life. */
export function highlights(frame: Frame | undefined, view: XrView, colour: Color, size = 1): Highlights {
  const marked = frame && shownPlayers(frame).find(({ id }) => id === view.marked);
  const you = frame && yourPlayer(frame);
  return {
    ring: marked && { at: marked, radiusM: size * RING_M, colour },
    view: you && view.view_cone ? { from: you, cone: view.view_cone } : undefined,
  };
}
