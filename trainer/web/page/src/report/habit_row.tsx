import type { Habit, PastSession } from "../../messages.generated";
import { amount, counted, HABITS, isBeyondHabit, meaningOf, reference } from "./habits";
import { Sparkline } from "./sparkline";
import { earlierValues } from "./trend";

interface Props {
  habit: Habit;
  past: PastSession[];
  isFocus: boolean;
  isChosen: boolean;
  choose: () => void;
}

export function HabitRow({ habit, past, isFocus, isChosen, choose }: Props) {
  const { name, needs } = HABITS[habit.id];
  const earlier = earlierValues(past, habit);
  const last = earlier.at(-1);
  return (
    <li>
      <button type="button" class="report-habit" aria-pressed={isChosen} onClick={choose}>
        <span class="report-name">
          {name} {isFocus && <mark>work on</mark>}
        </span>
        {habit.value === null ? (
          <em>not measured</em>
        ) : (
          <strong>
            {amount(habit, habit.value)} {isBeyondHabit(habit) && <small>beyond habit</small>}
          </strong>
        )}
        {habit.value === null ? <span class="report-needs">{needs}</span> : <Bar {...habit} />}
        <small class="report-basis">
          {habit.value !== null && <span>{meaningOf(habit)}</span>}
          {reference(habit)} · {counted(habit.samples, "reception")}
          {last !== undefined && ` · last time ${amount(habit, last)}`}
        </small>
        <Sparkline
          earlier={earlier}
          now={habit.value}
          reference={habit.reference}
          top={habit.reference}
          written={(value) => amount(habit, value)}
        />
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
