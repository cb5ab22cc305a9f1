// A team-mate's call, to be seen: over his head, or at the edge of the picture on his side.
import { MathUtils } from "three";
import type { Frame, Shout } from "../../messages.generated";
import type { RiderCamera } from "./camera";

const ABOVE_M = 2.2;
const EDGE = 0.82; // inside the way to the ball
const UP = { least: -0.3, most: 0.25, atEdge: 0 }; // below the figures

/** Set directly, since it moves with every picture. */
export function placeShout(bubble: HTMLElement, shout: Shout, camera: RiderCamera, frame: Frame): void {
  const caller = frame.players.find(({ id }) => id === shout.player);
  if (!caller) return;
  const { right, up, isAhead } = camera.placeOf(caller.x_m, caller.y_m, ABOVE_M);
  const isSeen = isAhead && Math.abs(right) < EDGE;
  const across = isSeen ? right : Math.sign(right) * EDGE;
  bubble.dataset.points = isSeen ? "down" : right < 0 ? "left" : "right";
  bubble.style.setProperty("--across", ((1 + across) / 2).toFixed(3));
  bubble.style.top = `${50 - 50 * (isSeen ? MathUtils.clamp(up, UP.least, UP.most) : UP.atEdge)}%`;
}
