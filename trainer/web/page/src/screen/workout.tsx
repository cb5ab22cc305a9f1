import { type Station, useView } from "../station/station";

export function Workout({ station }: { station: Station }) {
  const workout = useView(station, "hud")?.workout;
  if (!workout) return null;
  return (
    <section class="panel workout" aria-label="Workout">
      <p>
        <small>{workout.step}</small>
        <strong>{workout.step_clock}</strong>
      </p>
      <p>
        <b>{workout.instruction}</b>
        <small>{workout.outlook}</small>
      </p>
      <progress value={workout.done} aria-label="Steps done" />
    </section>
  );
}
