import { counted, HABITS, type HabitId } from "../report/habits";
import { SPEEDS_S } from "../situations/mode";
import { answered } from "../situations/summary";
import { sentence } from "../words";
import type { Best, TrendPoint } from "./api";

const PLOT = { width: 140, height: 36, margin: 4 };
const TOP_SCORE = 100;

export function TrendLines({ points }: { points: TrendPoint[] }) {
  if (points.length === 0) return null;
  // Scores by head and by glance buttons do not compare, so only those like the latest are drawn.
  const watched = points.filter((point) => point.look_source);
  const alike = watched.filter((point) => point.look_source === watched.at(-1)?.look_source);
  const unlike = watched.length - alike.length;
  return (
    <section class="card" aria-label="Trends">
      <h2>
        Trends <small>{counted(points.length, "ride")}, oldest first</small>
      </h2>
      <ul class="trends">
        <Line name="Average power" unit="W" values={points.map((point) => point.average_power_w)} />
        <Line name="Work" unit="kJ" values={points.map((point) => point.work_kj)} />
        <Line name="FTP" unit="W" values={points.map((point) => point.ftp_w)} />
        {Object.entries(HABITS).map(([id, { name }]) => (
          <Line
            key={id}
            name={name}
            top={TOP_SCORE}
            values={alike.map(({ scores }) => scores[id as HabitId])}
          />
        ))}
      </ul>
      {unlike > 0 && (
        <small>
          The habits leave out {counted(unlike, "ride")} in which your looks were measured another way.
        </small>
      )}
    </section>
  );
}

/** Apart from the rest, with the speed beside them: a faster one makes the same reading score less. */
export function SituationsTrends({ points }: { points: TrendPoint[] }) {
  const played = points.flatMap(({ situations, speed }) =>
    situations && answered(situations) > 0 ? [{ ...situations, speed }] : [],
  );
  if (played.length === 0) return null;
  return (
    <section class="card" aria-label="Situations trends">
      <h2>
        Situations <small>{counted(played.length, "session")}, oldest first</small>
      </h2>
      <ul class="trends">
        <Line
          name="Best or good"
          unit="%"
          top={100}
          values={played.map((each) => (100 * (each.best + each.good)) / answered(each))}
        />
        <Line
          name="Speed"
          unit={`/${SPEEDS_S.length}`}
          top={SPEEDS_S.length}
          values={played.map(({ speed }) => speed)}
        />
        <Line name="Median answer" unit="s" digits={2} values={played.map(({ answer_s }) => answer_s)} />
      </ul>
    </section>
  );
}

interface LineProps {
  name: string;
  unit?: string;
  top?: number;
  digits?: number;
  values: (number | null | undefined)[];
}

function Line({ name, unit = `/${TOP_SCORE}`, top, digits = 0, values }: LineProps) {
  const known = values.filter((value) => value != null).map((value) => Number(value.toFixed(digits)));
  const latest = known.at(-1);
  if (latest === undefined) return null;
  const { width, height, margin } = PLOT;
  const x = (index: number) =>
    width - margin - ((width - 2 * margin) * (known.length - 1 - index)) / Math.max(1, known.length - 1);
  const y = (value: number) =>
    height - margin - ((height - 2 * margin) * value) / (top ?? Math.max(1, ...known));
  return (
    <li>
      <span>{name}</span>
      <svg viewBox={`0 0 ${width} ${height}`} role="img">
        <title>{`${name}, oldest first: ${known.join(", ")}`}</title>
        <line x2={width} y1={y(0)} y2={y(0)} />
        <polyline points={known.map((value, index) => `${x(index)},${y(value)}`).join(" ")} />
        <circle cx={width - margin} cy={y(latest)} r={3} />
      </svg>
      <strong>
        {latest} <small>{unit}</small>
      </strong>
    </li>
  );
}

export function Bests({ bests }: { bests: Best[] }) {
  if (bests.length === 0) return null;
  return (
    <section class="card" aria-label="Personal bests">
      <h2>Personal bests</h2>
      <ul class="bests">
        {bests.map(({ drill, title, level, legs, reps, won }) => (
          <li key={[drill, level, legs, reps].join()}>
            <span>
              {title} <small>{`${sentence(level)}, ${legs}`}</small>
            </span>
            <strong>
              {won} of {reps}
            </strong>
          </li>
        ))}
      </ul>
    </section>
  );
}
