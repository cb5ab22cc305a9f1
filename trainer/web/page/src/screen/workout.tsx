import { type Station, useView } from "../station/station";
import { capitalised, minutesAndSeconds } from "../words";

export function Workout({ station }: { station: Station }) {
  const session = useView(station, "session");
  const workout = session?.workout;
  if (!workout || session.phase === "finished") return null;
  const cadence = workout.cadence_rpm && ` at ${[...new Set(workout.cadence_rpm)].join("–")} rpm`;
  return (
    <section class="panel workout" aria-label="Workout">
      <p>
        <small>
          Step {workout.step} of {workout.steps}
        </small>
        <strong>{minutesAndSeconds(workout.step_left_s)}</strong>
      </p>
      <p>
        <b>{workout.text ?? `${capitalised(workout.step_kind)}${cadence ?? ""}`}</b>
        <small>
          {workout.next_target_w !== null && `Next ${workout.next_target_w} W · `}
          {minutesAndSeconds(workout.left_s)} left in {workout.name}
        </small>
      </p>
      <progress max={workout.steps} value={workout.step - 1} aria-label="Steps done" />
    </section>
  );
}
