import { useEffect, useState } from "preact/hooks";
import { Problem, useRequest } from "../games/use_request";
import { type Station, useView } from "../station/station";
import { getSessions, getTrends, type PastRide } from "./api";
import { RatingsTrends } from "./ratings_trends";
import { Ride } from "./ride";
import { Sheet } from "./sheet";
import { Bests, RidingTrends, SituationsTrends } from "./trends";
import { useFetched } from "./use_fetched";

const HAND_OVER = { looks: 5, everyMs: 2000 }; // few, since each look keeps the rider signed in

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
  const work = useRequest();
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
      {trends.value && <RatingsTrends station={station} groups={trends.value.groups} />}
      {trends.value && <RidingTrends trend={trends.value.riding} />}
      {trends.value && <SituationsTrends trend={trends.value.situations} />}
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
