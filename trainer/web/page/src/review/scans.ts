// Where you have lately looked. The coach counts only before a reception; elsewhere the recording's head angles do.
import { MathUtils } from "three";
import type { Frame, Report, Scan } from "../../messages.generated";
import { wrapDeg } from "../angles";
import { yourPlayer } from "../stadium/stadium";
import { type FrameCache, TICKS_PER_S } from "./frame_cache";

export const RECALLED_S = 5;
const COUNTED_S = 10; // by the coach, before each reception
const OFF_BALL_DEG = 60;
const AT_YOUR_FEET_M = 2; // where the ball has no bearing to speak of
const SAME_MOMENT_S = 0.11;

/** `before_s` is counted back from the tick. */
export function scansBefore(tick: number, frameCache: FrameCache, report: Report | null): Scan[] {
  const nowS = tick / TICKS_PER_S;
  const receptions = report?.receptions ?? [];
  const arriving = receptions.find(({ clock_s }) => Math.abs(clock_s - nowS) < SAME_MOMENT_S);
  if (arriving) return arriving.scans;
  const counted = receptions
    .flatMap(({ clock_s, scans }) =>
      scans.map((scan) => ({ ...scan, before_s: scan.before_s + nowS - clock_s })),
    )
    .filter(({ before_s }) => before_s >= 0 && before_s <= RECALLED_S);
  const isUncounted = ({ before_s }: Scan) =>
    !receptions.some(({ clock_s }) => clock_s - COUNTED_S <= nowS - before_s && nowS - before_s <= clock_s);
  const seen = recorded(frameCache.during(tick - RECALLED_S * TICKS_PER_S, tick), tick).filter(isUncounted);
  // Two receptions close together count the same scan.
  return [...counted, ...seen].filter(
    (scan, index, all) =>
      index === all.findIndex(({ before_s }) => Math.abs(before_s - scan.before_s) < SAME_MOMENT_S),
  );
}

/** One for each time the head left the ball, at the furthest it got. */
function recorded(frames: Frame[], tick: number): Scan[] {
  const scans: Scan[] = [];
  let furthestDeg = 0;
  for (const frame of frames) {
    const you = yourPlayer(frame);
    if (!you) return [];
    const [x, y] = [frame.ball.x_m - you.x_m, frame.ball.y_m - you.y_m];
    const awayFrom = (degrees: number) => Math.abs(wrapDeg(you.gaze_deg - degrees));
    const offDeg = awayFrom(MathUtils.radToDeg(Math.atan2(y, x)));
    if (offDeg < OFF_BALL_DEG || Math.hypot(x, y) < AT_YOUR_FEET_M) {
      furthestDeg = 0;
    } else if (offDeg > furthestDeg) {
      if (furthestDeg > 0) scans.pop();
      furthestDeg = offDeg;
      const before_s = (tick - frame.tick) / TICKS_PER_S;
      scans.push({ before_s, gaze_deg: you.gaze_deg, further_deg: 0, well_timed: true });
    }
  }
  return scans;
}
