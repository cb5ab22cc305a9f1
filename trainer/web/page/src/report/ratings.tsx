import type { Habit } from "../../messages.generated";
import { type Station, useView } from "../station/station";

const HABITS: Record<Habit["id"], [name: string, meaning: string]> = {
  scan_rate: ["Scan rate", "Looks away from the ball each second, before you receive"],
  scan_timing: ["Scan timing", "Scans that miss no team-mate's touch"],
  shoulder_check: ["Shoulder check", "Receptions where you had seen the man behind you"],
  body_shape: ["Body shape", "Receptions taken side-on, open to the ball and the goal"],
  back_foot: ["Back foot", "Unpressed receptions taken on the far foot"],
  first_touch: ["First touch", "Receptions carried up the pitch"],
  release: ["Release", "Receptions played on in time for the pressure"],
};

// A target is our own choice, and must never read as what professionals do.
const BASES: Record<Habit["basis"], string> = {
  published: "pros, published",
  measured: "match data",
  target: "coaching target",
};

export function Ratings({ station }: { station: Station }) {
  const session = useView(station, "session");
  const newest = useView(station, "ratings");
  const ratings = session?.id && newest?.session !== session.id ? undefined : newest;
  return (
    <section class="card ratings" aria-label="Ratings">
      <h2>Habits {ratings && <small>{ratings.final ? "final" : "so far"}, out of 100</small>}</h2>
      <ul>
        {Object.entries(HABITS).map(([id, [name, meaning]]) => {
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
      {ratings?.look_source === "glance_buttons" && <p class="note">Glance buttons stood in for the head.</p>}
    </section>
  );
}

function Evidence({ habit }: { habit: Habit }) {
  const amount = (value: number) =>
    habit.unit === "share" ? `${Math.round(value * 100)}%` : `${value.toFixed(2)}/s`;
  return (
    <small>
      <span>
        {habit.value !== null && <b>{amount(habit.value)} · </b>}
        {BASES[habit.basis]} {amount(habit.reference)}
      </span>
      <span>
        {habit.samples} {habit.samples === 1 ? "reception" : "receptions"}
      </span>
    </small>
  );
}
