import type { Frame } from "../../messages.generated";
import type { Framing } from "../pitch/from_above";
import { bearingDeg, metresBetween } from "../report/upfield";

const LEAST_REACH_M = 6;
const MARGIN = 1.3;

/** The ball is up the picture, so that its left and right are the question's. */
export function framingOfVerdict(frame: Frame, marked: number | null): Framing | undefined {
  const [you, him] = [frame.you, marked].map((id) => frame.players.find((player) => player.id === id));
  if (!you) return undefined;
  const reachM = Math.max(LEAST_REACH_M, MARGIN * metresBetween(you, him ?? you));
  return { upDeg: bearingDeg(you, frame.ball), reachM, marked };
}
