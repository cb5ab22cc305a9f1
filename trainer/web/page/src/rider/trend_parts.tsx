import type { Trend } from "../../messages.generated";
import { counted } from "../report/habits";
import { known, Plot } from "./plot";

// A day has no zone, and is read as UTC's.
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });

export const percent = (share: number) => `${Math.round(100 * share)}%`;
export const whole = (value: number) => value.toFixed(0);

/** What the points stand for. */
export function Span({ trend: { points, period, sessions } }: { trend: Trend }) {
  const first = points[0];
  if (!first) return null;
  const since = DAY.format(new Date(first.day));
  return <small>{`${counted(sessions, "session")} since ${since}, by ${period}`}</small>;
}

interface RowProps {
  name: string;
  trend: Trend;
  id: string;
  unit?: string;
  top?: number;
  write?: (value: number) => string;
}

export function TrendRow({ name, trend: { points }, id, unit, top, write = whole }: RowProps) {
  const latest = known(points, id).at(-1);
  if (!latest) return null;
  return (
    <li>
      <span>{name}</span>
      <Plot name={name} points={points} id={id} top={top} write={write} />
      <strong>
        {write(latest.value)} <small>{unit}</small>
      </strong>
    </li>
  );
}
