// Picture, Choice and the habits, for one kind of session at a time.
import { useCallback, useState } from "preact/hooks";
import type { NamedGroup, Trend } from "../../messages.generated";
import { Problem } from "../games/use_request";
import { HABITS } from "../report/habits";
import { evidence, MEASURE_IDS, MEASURES } from "../report/measures";
import type { Station } from "../station/station";
import { getRatingsTrend } from "./api";
import { hasNewFormula, known, Plot } from "./plot";
import { percent, Span, TrendRow, whole } from "./trend_parts";
import { useFetched } from "./use_fetched";

const TOP_SCORE = 100;

export function RatingsTrends({ station, groups }: { station: Station; groups: NamedGroup[] }) {
  const [asked, choose] = useState<string>();
  const group = groups.find(({ key }) => key === asked) ?? groups[0];
  if (!group) return null;
  return (
    <section class="card rated-trends" aria-label="Trends">
      <h2>
        Trends <small>like with like</small>
      </h2>
      <select
        aria-label="Kind of session"
        value={group.key}
        onChange={({ currentTarget }) => choose(currentTarget.value)}
      >
        {groups.map(({ key, title }) => (
          <option key={key} value={key}>
            {title}
          </option>
        ))}
      </select>
      <Group key={group.key} station={station} group={group} />
    </section>
  );
}

function Group({ station, group: { key, sessions } }: { station: Station; group: NamedGroup }) {
  const get = useCallback(() => getRatingsTrend(key), [key]);
  const { value: trend, problem } = useFetched(station, get, sessions);
  if (!trend) return <Problem text={problem} />;
  return (
    <>
      <Problem text={problem} />
      <Span trend={trend} />
      <ReadingTrends trend={trend} />
      <Habits trend={trend} />
    </>
  );
}

export function ReadingTrends({ trend: { points } }: { trend: Trend }) {
  const measured = MEASURE_IDS.flatMap((id) => {
    const latest = known(points, id).at(-1);
    return latest ? [{ id, name: MEASURES[id].name, latest }] : [];
  });
  if (measured.length === 0) return <p class="faint">Picture and Choice were not measured in these.</p>;
  return (
    <>
      {measured.map(({ id, name, latest: { value, low, high, samples } }) => (
        <div key={id} class="reading-trend">
          <h3 title={MEASURES[id].meaning}>
            {name} <small>latest</small>
          </h3>
          <strong>{value}</strong>
          <small>
            {evidence(id, { score: value, low, high, samples: samples ?? 0, mean: null, sd: null })}
          </small>
          <Plot name={name} points={points} id={id} top={TOP_SCORE} write={whole} />
          <small class="scale" aria-hidden="true">
            <span>{TOP_SCORE}</span>
            <span>0</span>
          </small>
        </div>
      ))}
      <small>0 is guessing. A bar is a 95% interval: where two overlap much, the change may be luck.</small>
    </>
  );
}

function Habits({ trend }: { trend: Trend }) {
  return (
    <>
      <ul class="trends">
        {Object.entries(HABITS).map(([id, { name }]) =>
          id === "scan_rate" ? (
            <TrendRow
              key={id}
              name={name}
              trend={trend}
              id={id}
              unit="/s"
              write={(rate) => rate.toFixed(2)}
            />
          ) : (
            <TrendRow key={id} name={name} trend={trend} id={id} top={1} write={percent} />
          ),
        )}
      </ul>
      {Object.keys(HABITS).some((id) => hasNewFormula(trend.points, id)) && (
        <small>A dashed line marks a new formula: do not compare across it.</small>
      )}
    </>
  );
}
