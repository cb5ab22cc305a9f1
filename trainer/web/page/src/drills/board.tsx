import type { DrillProgress } from "../../messages.generated";
import { Results } from "./results";

const MOST_MARKS = 12;

/** In the scoreboard's place. */
export function DrillBoard({ drill }: { drill: DrillProgress }) {
  return (
    <div class="panel scoreboard drill-board">
      <p>
        <b>{drill.title}</b>
        <span>
          Rep {drill.rep} of {drill.reps}
        </span>
      </p>
      <Results drill={drill} most={MOST_MARKS} />
      <small>
        {[`${drill.won} won`, drill.streak > 1 && `${drill.streak} in a row`, drill.difficulty]
          .filter(Boolean)
          .join(" · ")}
      </small>
    </div>
  );
}
