// Where the replay of a report's moments has got to.
import type { MomentFrames, ReplayView } from "./moment_frames";

export interface Replay {
  index: number;
  view: ReplayView;
  timeS: number;
  /** Set while it plays: for how long it has, in this view. */
  playedS?: number;
  /** It goes on to the moments after this one. */
  isOfAll?: boolean;
}

export function from(index: number, view: ReplayView, isOfAll = false): Replay {
  return { index, view, timeS: 0, playedS: 0, isOfAll };
}

/** From above, at the question or the choice: the picture that goes with the lesson. */
export function atRest(moments: MomentFrames[], index: number): Replay {
  return { index, view: "above", timeS: moments[index]?.moment.at_s ?? 0 };
}

export function advanced(replay: Replay, stepS: number, moments: MomentFrames[], first: ReplayView): Replay {
  const { index, view, isOfAll } = replay;
  if (replay.playedS === undefined) return replay;
  const playedS = replay.playedS + stepS;
  const timeS = moments[index]?.timeAfter(playedS, view);
  if (timeS !== undefined) return { ...replay, timeS, playedS };
  if (view === "eyes") return from(index, "above", isOfAll);
  if (!isOfAll) return atRest(moments, index);
  return index + 1 < moments.length ? from(index + 1, first, true) : atRest(moments, 0);
}
