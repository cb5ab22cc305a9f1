import type { DrillProgress } from "../../messages.generated";

/** Drawn, since a font may lack them. They differ in outline too: a disc for a win, and a square for a loss. */
export function Mark({ success }: { success: boolean }) {
  return (
    <svg
      class="rep-mark"
      data-success={success}
      viewBox="0 0 24 24"
      role="img"
      aria-label={success ? "Won" : "Lost"}
    >
      <path d={success ? "M6 12.5l4 4l8-9" : "M7 7l10 10M17 7L7 17"} />
    </svg>
  );
}

/** A mark for each rep, and a ring for each to come. A long run shows the `most` up to the present one. */
export function Results({ drill, most = drill.reps }: { drill: DrillProgress; most?: number }) {
  const first = Math.max(0, drill.rep - most);
  const shown = Array.from({ length: Math.min(most, drill.reps) }, (_, index) => first + index);
  return (
    <ul class="rep-results" aria-label="Results">
      {shown.map((index) => {
        const success = drill.results[index];
        return (
          <li key={index} aria-current={index + 1 === drill.rep}>
            {success !== undefined && <Mark success={success} />}
          </li>
        );
      })}
    </ul>
  );
}
