// The points of a report's small trends. Only like is compared with like.
import type { Habit, PastSession } from "../../messages.generated";
import type { MeasureId } from "./measures";

export function comparable(past: PastSession[], lookSource: PastSession["look_source"]): PastSession[] {
  return past.filter((session) => session.comparable && session.look_source === lookSource);
}

/** Oldest first, without this session's. A value from another formula is of something else. */
export function earlierValues(past: PastSession[], { id, formula }: Habit): number[] {
  return past.flatMap(({ habits }) => (habits[id]?.formula === formula ? [habits[id].value] : []));
}

export function earlierScores(past: PastSession[], id: MeasureId): number[] {
  return past.flatMap(({ reading }) => reading[id].score ?? []);
}
