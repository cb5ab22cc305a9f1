import type { Frame, FramePlayer } from "../messages.generated";

export function frame(tick: number, player: Partial<FramePlayer> = {}, rest: Partial<Frame> = {}): Frame {
  const still = { x_m: 0, y_m: 0, hips_deg: 0, facing_deg: 0, gaze_deg: 0, move: "run", move_phase: 0 };
  const ball = { x_m: 0, y_m: 0, z_m: 0, owner: null };
  return { tick, play: "play", view_deg: 0, ball, players: [{ ...still, ...player }], ...rest } as Frame;
}

/** From 0 to 1, the same for a seed. */
export function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}
