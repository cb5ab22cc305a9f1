// The game at any tick, from frames that are much further apart than the live ones.
import { MathUtils } from "three";
import type { Frame, FrameBall, FramePlayer } from "../../messages.generated";
import { between, isReset } from "../station/playback";

const MAX_FLIGHT_M = 9; // the hardest shot, from one frame to the next

/** All that cannot glide, such as the score, is still the earlier frame's. */
export function frameAt(frames: Frame[], tick: number): Frame | undefined {
  const next = frames.findIndex((frame) => frame.tick > tick);
  const [from, to, after] = [frames[next - 1], frames[next], frames[next + 1]];
  if (!from || !to) return to ?? frames.at(-1);
  if (from.tick === tick) return from;
  const share = (tick - from.tick) / (to.tick - from.tick);
  const mixed = between(from, to, share);
  const ball =
    to.play === "play" && !isReset(from, to)
      ? (inFlight(from.ball, to.ball, share) ?? mixed.ball)
      : mixed.ball;
  return {
    ...mixed,
    score: from.score,
    play: from.play,
    ball: { ...ball, owner: from.ball.owner },
    players: mixed.players.map((player, id) =>
      player.move === from.players[id]?.move ? player : intoMove(player, after?.players[id], share),
    ),
  };
}

function inFlight(from: FrameBall, to: FrameBall, share: number): FrameBall | undefined {
  if (Math.hypot(to.x_m - from.x_m, to.y_m - from.y_m) > MAX_FLIGHT_M) return undefined;
  const mix = (axis: "x_m" | "y_m" | "z_m") => MathUtils.lerp(from[axis], to[axis], share);
  return { ...from, x_m: mix("x_m"), y_m: mix("y_m"), z_m: mix("z_m") };
}

/** A new move runs up to its first frame at the rate it goes on from there, or the legs would freeze. */
function intoMove(player: FramePlayer, after: FramePlayer | undefined, share: number): FramePlayer {
  if (after?.move !== player.move) return player;
  const perFrame = (after.move_phase - player.move_phase + 1) % 1;
  return { ...player, move_phase: Math.max(0, player.move_phase - perFrame * (1 - share)) };
}
