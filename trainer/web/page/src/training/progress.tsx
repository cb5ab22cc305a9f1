// Fitness beside reading, over twelve weeks.
import type { BestPower, Progress, ReadingProgress, WeekLoad } from "../../messages.generated";
import { MEASURES, type MeasureId } from "../report/measures";
import { ReadingTrends } from "../rider/ratings_trends";
import { Span } from "../rider/trend_parts";
import { useFetched } from "../rider/use_fetched";
import type { Station } from "../station/station";
import { getProgress } from "./api";
import { dayAndMonth } from "./days";
import { TrainingSheet } from "./tabs";

const CHANGES = {
  improved: "has risen since the first of these, by more than noise.",
  fallen: "has fallen since the first of these, by more than noise.",
  same: "is within noise of the first of these.",
};

export function ProgressPage({ station }: { station: Station }) {
  const { value: progress, problem } = useFetched(station, getProgress);
  return (
    <TrainingSheet station={station} tab="progress" problem={problem}>
      {progress && (
        <div class="progress">
          <section aria-label="Fitness">
            <Ftp progress={progress} />
            <Loads weeks={progress.weeks} />
            <BestPowers bests={progress.best_powers} />
          </section>
          <section aria-label="Reading">
            <Reading
              name="The test"
              reading={progress.test}
              lacking="Take the reading test to see it here."
            />
            <Reading
              name="In matches"
              reading={progress.matches}
              lacking="Play a match, and answer its questions."
            />
          </section>
        </div>
      )}
    </TrainingSheet>
  );
}

function Ftp({ progress: { ftp_w, ramp_tests } }: { progress: Progress }) {
  const isMeasured = ramp_tests.at(-1)?.ftp_w === ftp_w;
  return (
    <div class="card stack">
      <h2>
        FTP {ftp_w && `${ftp_w} W`}{" "}
        <small>{isMeasured ? "from a ramp test" : ftp_w ? "as you gave it" : "not given yet"}</small>
      </h2>
      {ramp_tests.length > 0 && (
        <>
          <ul class="ramp-tests" aria-label="Ramp tests">
            {ramp_tests.map(({ day, ftp_w }, index) => (
              <li key={`${index} ${day}`}>
                <b>{ftp_w} W</b> <small>{dayAndMonth(day)}</small>
              </li>
            ))}
          </ul>
          <small>
            One test has no interval. Half a minute more on the ramp adds 2%, so do not trust a change that
            small.
          </small>
        </>
      )}
    </div>
  );
}

function Loads({ weeks }: { weeks: WeekLoad[] }) {
  const heaviest = Math.max(1, ...weeks.map(({ load }) => load));
  return (
    <div class="card stack">
      <h2>
        Weekly load <small>an hour at FTP is 100</small>
      </h2>
      <ol class="week-loads">
        {weeks.map(({ first_day, load, minutes }) => (
          <li key={first_day} title={`From ${dayAndMonth(first_day)}: ${minutes} min`}>
            <span class="faint">{load || ""}</span>
            <i class="load-bar" style={{ height: `${(5 * load) / heaviest}rem` }} />
          </li>
        ))}
      </ol>
      <small class="week-ends">
        <span>{weeks[0] && dayAndMonth(weeks[0].first_day)}</span>
        <span>This week, so far</span>
      </small>
    </div>
  );
}

function BestPowers({ bests }: { bests: BestPower[] }) {
  const watts = (value: number | null) => (value ? `${value} W` : "–");
  return (
    <div class="card stack">
      <h2>Best powers</h2>
      <table class="best-powers">
        <thead>
          <tr>
            <td />
            <th scope="col">Last 4 weeks</th>
            <th scope="col">The 8 before</th>
          </tr>
        </thead>
        <tbody>
          {bests.map(({ seconds, recent_w, earlier_w }) => (
            <tr key={seconds}>
              <th scope="row">{seconds < 60 ? `${seconds} s` : `${seconds / 60} min`}</th>
              <td>{watts(recent_w)}</td>
              <td>{watts(earlier_w)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <small>These are what you rode. You may be able to do more.</small>
    </div>
  );
}

interface ReadingProps {
  name: string;
  reading: ReadingProgress | null;
  lacking: string;
}

function Reading({ name, reading, lacking }: ReadingProps) {
  return (
    <div class="card rated-trends">
      <h2>
        {name} <small>{reading?.title.replace(/^[^,]*, /, "")}</small>
      </h2>
      {reading ? (
        <>
          <Span trend={reading.trend} />
          {Object.entries(reading.changes).map(([id, change]) => (
            <p key={id} class={change === "improved" ? "done" : undefined}>
              {MEASURES[id as MeasureId].name} {CHANGES[change]}
            </p>
          ))}
          <ReadingTrends trend={reading.trend} />
        </>
      ) : (
        <p class="faint">{lacking}</p>
      )}
    </div>
  );
}
