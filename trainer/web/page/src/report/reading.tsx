import type { Measure, PastSession, Reading } from "../../messages.generated";
import { evidence, MEASURE_IDS, MEASURES, type MeasureId } from "./measures";
import { Sparkline } from "./sparkline";
import { earlierScores } from "./trend";

interface Props {
  reading: Reading;
  tip?: string;
  /** Those that can be compared with this one. */
  past?: PastSession[];
  shown?: MeasureId[];
}

/** Picture and Choice, each with its interval, and what the coach makes of them. */
export function ReadingCard({ reading, tip, past = [], shown = MEASURE_IDS }: Props) {
  return (
    <section class="card reading" aria-label="Reading the game">
      {shown.map((id) => (
        <Score key={id} id={id} measure={reading[id]} past={past} />
      ))}
      <div class="reading-says">
        {tip && <p class="report-tip">{tip}</p>}
        <small>Out of 100, where 0 is what guessing gets.</small>
      </div>
    </section>
  );
}

function Score({ id, measure, past }: { id: MeasureId; measure: Measure; past: PastSession[] }) {
  const { name, meaning, needs } = MEASURES[id];
  const { score, low, high } = measure;
  const earlier = earlierScores(past, id);
  return (
    <div class="reading-score">
      <h2>
        {name} {score === null ? <em>not measured</em> : <strong>{score}</strong>}
      </h2>
      <Sparkline earlier={earlier} now={score} top={100} written={String} />
      <p>{score === null ? needs : meaning}</p>
      {score !== null && (
        <span class="reading-interval">
          <span style={{ left: `${low ?? score}%`, right: `${100 - (high ?? score)}%` }} />
          <i style={{ left: `${score}%` }} />
        </span>
      )}
      <small>
        {evidence(id, measure)}
        {earlier.length > 0 && ` · last time ${earlier.at(-1)}`}
      </small>
    </div>
  );
}

/** The same as rows of a list of ratings. */
export function ReadingRows({ reading, shown = MEASURE_IDS }: { reading?: Reading; shown?: MeasureId[] }) {
  return (
    <ul class="reading-rows">
      {shown.map((id) => {
        const { name, meaning } = MEASURES[id];
        const measure = reading?.[id];
        return (
          <li key={id} title={meaning}>
            <span>{name}</span>
            {measure?.score == null ? <em>not measured</em> : <strong>{measure.score}</strong>}
            <progress max={100} value={measure?.score ?? 0} aria-label={name} />
            <small>{measure?.samples ? evidence(id, measure) : meaning}</small>
          </li>
        );
      })}
    </ul>
  );
}
