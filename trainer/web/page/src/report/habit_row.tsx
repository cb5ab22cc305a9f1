import type { Habit, PastSession } from "../../messages.generated";
import { amount, counted, HABITS, reference } from "./habits";

const TREND = { width: 100, height: 36, margin: 4 };

interface Props {
  habit: Habit;
  past: PastSession[];
  isFocus: boolean;
  isChosen: boolean;
  choose: () => void;
}

export function HabitRow({ habit, past, isFocus, isChosen, choose }: Props) {
  const { name, needs } = HABITS[habit.id];
  return (
    <li>
      <button type="button" class="report-habit" aria-pressed={isChosen} onClick={choose}>
        <span class="report-name">
          {name} {isFocus && <mark>work on</mark>}
        </span>
        {habit.value === null ? <em>not measured</em> : <strong>{amount(habit, habit.value)}</strong>}
        {habit.value === null ? <span class="report-needs">{needs}</span> : <Bar {...habit} />}
        <small class="report-basis">
          {reference(habit)} · {counted(habit.samples, "reception")}
        </small>
        <Trend habit={habit} past={past} />
      </button>
    </li>
  );
}

/** Shares run to 100%, and the scan rate to one a second. */
function Bar({ value, reference }: Habit) {
  const percent = (share: number) => `${100 * Math.min(1, share)}%`;
  return (
    <span class="report-bar" data-good={(value ?? 0) >= reference}>
      <span style={{ width: percent(value ?? 0) }} />
      <i style={{ left: percent(reference) }} />
    </span>
  );
}

function Trend({ habit, past }: { habit: Habit; past: PastSession[] }) {
  const values = [...past.map((session) => session.habits[habit.id]?.value), habit.value];
  const known = values.flatMap((value, index) => (value == null ? [] : [{ value, index }]));
  if (!known.some(({ index }) => index < past.length)) return null;
  const { width, height, margin } = TREND;
  const top = Math.max(habit.reference, ...known.map(({ value }) => value));
  const x = (index: number) => margin + ((width - 2 * margin) * index) / past.length;
  const y = (value: number) => height - margin - ((height - 2 * margin) * value) / top;
  const told = known.map(({ value }) => amount(habit, value)).join(", ");
  return (
    <svg class="report-trend" viewBox={`0 0 ${width} ${height}`} role="img">
      <title>{`Trend, oldest first: ${told}`}</title>
      <line x2={width} y1={y(habit.reference)} y2={y(habit.reference)} />
      <polyline points={known.map(({ value, index }) => `${x(index)},${y(value)}`).join(" ")} />
      {known.map(({ value, index }) => (
        <circle key={index} cx={x(index)} cy={y(value)} r={index === past.length ? 3.2 : 1.4} />
      ))}
    </svg>
  );
}
