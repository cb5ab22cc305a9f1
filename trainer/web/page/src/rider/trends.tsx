import type { Trend } from "../../messages.generated";
import { SPEEDS_S } from "../situations/mode";
import { sentence } from "../words";
import type { Best } from "./api";
import { percent, Span, TrendRow } from "./trend_parts";

export function RidingTrends({ trend }: { trend: Trend }) {
  if (trend.sessions === 0) return null;
  return (
    <section class="card" aria-label="Riding trends">
      <h2>Riding</h2>
      <Span trend={trend} />
      <ul class="trends">
        <TrendRow name="Average power" trend={trend} id="average_power_w" unit="W" />
        <TrendRow name="Work a session" trend={trend} id="work_kj" unit="kJ" />
        <TrendRow name="FTP" trend={trend} id="ftp_w" unit="W" />
      </ul>
    </section>
  );
}

/** With the speed beside them: a faster one makes the same reading score less. */
export function SituationsTrends({ trend }: { trend: Trend }) {
  if (trend.sessions === 0) return null;
  const fastest = SPEEDS_S.length;
  return (
    <section class="card" aria-label="Situations trends">
      <h2>Situations</h2>
      <Span trend={trend} />
      <ul class="trends">
        <TrendRow name="Best or good" trend={trend} id="best_or_good" top={1} write={percent} />
        <TrendRow name="Speed" trend={trend} id="speed" unit={`/${fastest}`} top={fastest} />
        <TrendRow name="Median answer" trend={trend} id="answer_s" unit="s" write={(s) => s.toFixed(2)} />
      </ul>
    </section>
  );
}

export function Bests({ bests }: { bests: Best[] }) {
  if (bests.length === 0) return null;
  return (
    <section class="card" aria-label="Personal bests">
      <h2>Personal bests</h2>
      <ul class="bests">
        {bests.map(({ drill, title, level, legs, reps, won }) => (
          <li key={[drill, level, legs, reps].join()}>
            <span>
              {title} <small>{`${sentence(level)}, ${legs}`}</small>
            </span>
            <strong>
              {won} of {reps}
            </strong>
          </li>
        ))}
      </ul>
    </section>
  );
}
