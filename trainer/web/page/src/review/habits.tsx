import type { GameEvents } from "../../messages.generated";
import { amount, HABITS, meaningOf, reference } from "../report/habits";
import { ReadingRows } from "../report/reading";

export function Habits({ story: { ratings, report } }: { story: GameEvents }) {
  if (!ratings) return null;
  return (
    <section class="card ratings" aria-label="Ratings">
      <h2>
        Ratings <small>out of 100</small>
      </h2>
      {report?.reading_tip && <p>{report.reading_tip}</p>}
      <ReadingRows reading={ratings.reading} />
      {report?.tip && <p>{report.tip}</p>}
      <ul>
        {ratings.habits.map((habit) => (
          <li key={habit.id} title={meaningOf(habit)}>
            <span>{HABITS[habit.id].name}</span>
            {habit.score === null ? <em>not measured</em> : <strong>{habit.score}</strong>}
            <progress max={100} value={habit.score ?? 0} aria-label={HABITS[habit.id].name} />
            {habit.value !== null && <small>{`${amount(habit, habit.value)} · ${reference(habit)}`}</small>}
          </li>
        ))}
      </ul>
    </section>
  );
}
