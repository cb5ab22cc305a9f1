import { DownloadLink } from "../download";
import { Figure } from "../figure";
import { Problem, useRequest } from "../games/use_request";
import { HABITS } from "../report/habits";
import { MEASURE_IDS, MEASURES } from "../report/measures";
import { reportLink } from "../route";
import { answered, GRADES } from "../situations/summary";
import { capitalised, minutesAndSeconds, sentence } from "../words";
import { fitUrl, type PastRide } from "./api";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export const speedOf = ({ situations, settings }: PastRide) =>
  situations && typeof settings.speed === "number" ? settings.speed : undefined;

/** `isOpen` above its own report, which has the rest. */
export function Ride({ ride, isOpen = false }: { ride: PastRide; isOpen?: boolean }) {
  const { summary, situations } = ride;
  const work = useRequest();
  const speed = speedOf(ride);
  const rated = ride.ratings?.habits.filter(({ score }) => score !== null) ?? [];
  const reading = MEASURE_IDS.flatMap((id) => {
    const measure = ride.ratings?.reading[id];
    return measure?.score == null ? [] : [{ ...measure, name: MEASURES[id].name }];
  });
  const level = typeof ride.settings.level === "string" && sentence(ride.settings.level);
  const facts = [
    WHEN.format(new Date(ride.started_at)),
    ride.station,
    speed ? `speed ${speed}` : level,
    ride.state !== "finished" && ride.state,
    ride.false_start && "false start, left out of your trends",
  ];
  return (
    <li class="card">
      <div>
        <h2>
          {ride.club ? `League match v ${ride.club}` : capitalised(ride.title)} <span>{result(ride)}</span>
        </h2>
        <small>{facts.filter(Boolean).join(" · ")}</small>
      </div>
      <dl>
        <div>
          <dt>Time</dt>
          <dd>{minutesAndSeconds(summary.ride_s)}</dd>
        </div>
        {(summary.work_kj !== null || summary.average_heart_rate_bpm !== null) && (
          <>
            <Figure name="Average" unit="W" value={summary.average_power_w} />
            <Figure name="Work" unit="kJ" value={summary.work_kj} />
            <Figure name="Heart" unit="bpm" value={summary.average_heart_rate_bpm} />
          </>
        )}
      </dl>
      {reading.length > 0 && !isOpen && (
        <dl class="ride-reading" aria-label="Reading">
          {reading.map(({ name, score, low, high }) => (
            <Figure key={name} name={name} value={score} unit={low === null ? "" : `${low} to ${high}`} />
          ))}
        </dl>
      )}
      {situations && !isOpen && (
        <dl aria-label="Grades">
          {GRADES.map((grade) => (
            <Figure key={grade} name={capitalised(grade)} value={situations[grade]} />
          ))}
        </dl>
      )}
      {rated.length > 0 && !isOpen && (
        <details>
          <summary>Habits, out of 100</summary>
          <dl class="scores">
            {rated.map(({ id, score }) => (
              <Figure key={id} name={HABITS[id].name} value={score} />
            ))}
          </dl>
        </details>
      )}
      <div class="ride-links">
        {!isOpen && (ride.ratings || ride.drill || situations) && (
          <a class="button" href={reportLink(ride.id)}>
            Report
          </a>
        )}
        {summary.work_kj !== null && (
          <DownloadLink class="button" href={fitUrl(ride.id)} work={work}>
            {ride.ride_id ? "Download FIT, all parts" : "Download FIT"}
          </DownloadLink>
        )}
      </div>
      <Problem text={work.problem} />
    </li>
  );
}

function result({ drill, situations, score }: PastRide): string {
  if (drill) return `${drill.won} of ${drill.results.length} won`;
  if (!situations) return `${score.home}–${score.away}`;
  return `${situations.best + situations.good} of ${answered(situations)} right`;
}
