import { useEffect, useState } from "preact/hooks";
import { Figure } from "../figure";
import { Problem, useWork } from "../games/work";
import { HABITS } from "../report/habits";
import { type Station, useView } from "../station/station";
import { capitalised, minutesAndSeconds, sentence } from "../words";
import { fitUrl, getSessions, getTrends, type PastRide } from "./api";
import { Sheet } from "./sheet";
import { Bests, TrendLines } from "./trends";
import { useFetched } from "./use_fetched";

const HAND_OVER = { looks: 5, everyMs: 2000 }; // few, since each look keeps the rider signed in
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function History({ station }: { station: Station }) {
  const [looks, setLooks] = useState(0);
  const newest = useFetched(station, getSessions, looks);
  const trends = useFetched(station, getTrends, looks);
  const session = useView(station, "session");
  const isOnItsWay =
    session?.phase === "finished" &&
    session.recorded &&
    !newest.value?.sessions.some(({ id, state }) => id === session.id && state === "finished");
  useEffect(() => {
    if (!isOnItsWay || looks >= HAND_OVER.looks) return;
    const timer = setTimeout(() => setLooks(looks + 1), HAND_OVER.everyMs);
    return () => clearTimeout(timer);
  }, [isOnItsWay, looks]);
  const [older, setOlder] = useState<PastRide[]>([]);
  const work = useWork();
  useEffect(() => setOlder([]), [newest.value?.total]);
  const rides = [...(newest.value?.sessions ?? []), ...older];
  const showOlder = () =>
    work.run(async () => setOlder([...older, ...(await getSessions(rides.length)).sessions]));
  return (
    <Sheet station={station} title="History">
      <Problem text={newest.problem ?? trends.problem} />
      {newest.value?.total === 0 && (
        <p class="card faint">No rides yet. Each one that you finish is kept here.</p>
      )}
      {trends.value && <TrendLines points={trends.value.points} />}
      {trends.value && <Bests bests={trends.value.bests} />}
      <ul class="rides" aria-label="Rides">
        {rides.map((ride) => (
          <Ride key={ride.id} ride={ride} />
        ))}
      </ul>
      <Problem text={work.problem} />
      {rides.length < (newest.value?.total ?? 0) && (
        <button type="button" disabled={work.isBusy} onClick={showOlder}>
          Show older rides
        </button>
      )}
    </Sheet>
  );
}

function Ride({ ride }: { ride: PastRide }) {
  const { summary } = ride;
  const rated = ride.ratings?.habits.filter(({ score }) => score !== null) ?? [];
  const level = typeof ride.settings.level === "string" && sentence(ride.settings.level);
  const facts = [
    WHEN.format(new Date(ride.started_at)),
    ride.station,
    level,
    ride.state !== "finished" && ride.state,
  ];
  return (
    <li class="card">
      <div>
        <h2>
          {capitalised(ride.title)} <span>{result(ride)}</span>
        </h2>
        <small>{facts.filter(Boolean).join(" · ")}</small>
      </div>
      <dl>
        <div>
          <dt>Time</dt>
          <dd>{minutesAndSeconds(summary.ride_s)}</dd>
        </div>
        <Figure name="Average" unit="W" value={summary.average_power_w} />
        <Figure name="Work" unit="kJ" value={summary.work_kj} />
        <Figure name="Heart" unit="bpm" value={summary.average_heart_rate_bpm} />
      </dl>
      {rated.length > 0 && (
        <details>
          <summary>Habits, out of 100</summary>
          <dl class="scores">
            {rated.map(({ id, score }) => (
              <Figure key={id} name={HABITS[id].name} value={score} />
            ))}
          </dl>
        </details>
      )}
      {summary.work_kj !== null && (
        <a class="button" href={fitUrl(ride.id)} download>
          Download FIT
        </a>
      )}
    </li>
  );
}

function result({ drill, situations, score }: PastRide): string {
  if (drill) return `${drill.won} of ${drill.results.length} won`;
  if (!situations) return `${score.home}–${score.away}`;
  const { best, good, bad, missed } = situations;
  return `${best + good} of ${best + good + bad + missed} right`;
}
