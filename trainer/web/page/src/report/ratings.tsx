import type { Habit } from "../../messages.generated";
import { TEST } from "../question/test";
import { type Station, useView } from "../station/station";
import { amount, counted, HABITS, reference } from "./habits";
import { ReadingRows } from "./reading";

export function Ratings({ station }: { station: Station }) {
  const session = useView(station, "session");
  const newest = useView(station, "ratings");
  const ratings = session?.id && newest?.session !== session.id ? undefined : newest;
  const isTest = session?.mode === TEST;
  return (
    <section class="card ratings" aria-label="Ratings">
      <h2>Ratings {ratings && <small>{ratings.final ? "final" : "so far"}, out of 100</small>}</h2>
      <ReadingRows reading={ratings?.reading} shown={isTest ? ["picture"] : undefined} />
      {!isTest && (
        <ul>
          {Object.entries(HABITS).map(([id, { name, meaning }]) => {
            const habit = ratings?.habits.find((rated) => rated.id === id);
            return (
              <li key={id} title={meaning}>
                <span>{name}</span>
                {habit?.score == null ? <em>not measured</em> : <strong>{habit.score}</strong>}
                <progress max={100} value={habit?.score ?? 0} aria-label={name} />
                {habit ? <Evidence habit={habit} /> : <small>{meaning}</small>}
              </li>
            );
          })}
        </ul>
      )}
      {ratings?.look_source === "glance_buttons" && <p class="note">Glance buttons stood in for the head.</p>}
    </section>
  );
}

function Evidence({ habit }: { habit: Habit }) {
  return (
    <small>
      <span>
        {habit.value !== null && <b>{amount(habit, habit.value)} · </b>}
        {reference(habit)}
      </span>
      <span>{counted(habit.samples, "reception")}</span>
    </small>
  );
}
