import type { DrillProgress, SessionMessage } from "../../messages.generated";
import { Figure } from "../figure";
import { SCENARIO } from "../scenarios/mode";
import { type Station, useView } from "../station/station";
import { Results } from "./results";

/** How a finished run of a drill went. */
export function DrillSummary({ station }: { station: Station }) {
  const session = useView(station, "session");
  const drill = session?.drill;
  if (session?.phase !== "finished" || !drill) return null;
  return <DrillResult drill={drill} noBest={whyNoBest(session, drill)} />;
}

export function DrillResult({ drill, noBest }: { drill: DrillProgress; noBest?: string }) {
  const played = drill.results.length;
  return (
    <section class="card drill-summary" aria-label="Summary">
      <h2>
        <small>{[drill.title, drill.difficulty].filter(Boolean).join(" · ")}</small>
        {played ? `${drill.won} of ${played} won` : "No rep was finished"}
      </h2>
      {drill.new_best && <p class="new-best">New personal best</p>}
      <dl>
        <Figure name="Longest streak" value={longestStreak(drill)} />
        {drill.best !== null && (
          <Figure name={drill.new_best ? "Best before" : "Personal best"} value={drill.best} />
        )}
      </dl>
      <Results drill={drill.open_ended ? { ...drill, rep: 0, reps: played } : drill} />
      {noBest && <small>{noBest}</small>}
    </section>
  );
}

function whyNoBest(
  { bot, recorded, settings }: SessionMessage,
  { name, results, reps }: DrillProgress,
): string | undefined {
  if (name === SCENARIO) return;
  if (!recorded && bot) return "A bot played this, so it sets no personal best.";
  if (!recorded) return "A guest has no personal best. Sign in to keep the next run.";
  if (settings?.adapt) return "A run that adapts to you sets no personal best.";
  return results.length < reps ? "Stopped early. Only a whole run can be a personal best." : undefined;
}

function longestStreak({ results }: DrillProgress): number {
  let [streak, longest] = [0, 0];
  for (const success of results) {
    streak = success ? streak + 1 : 0;
    longest = Math.max(longest, streak);
  }
  return longest;
}
