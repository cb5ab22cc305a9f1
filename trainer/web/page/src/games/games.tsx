import { useEffect, useState } from "preact/hooks";
import type { Entry, Unreadable } from "../../messages.generated";
import { AccountLine } from "../connections/account";
import { SCENARIO_LINK, STATION_LINK, STUDIES_LINK } from "../route";
import { type Station, useView } from "../station/station";
import { listGames, listUnreadable } from "./api";
import { Create } from "./create";
import { GameRow, UnreadableRow } from "./row";
import { Upload } from "./upload";
import { Problem, useRequest } from "./use_request";

const REFRESH_MS = 5000; // games also arrive from the headset, and from other phones

/** It starts afresh for each person, so that no list or question is left for the next. */
export function Games({ station }: { station: Station }) {
  return <GameList key={useView(station, "seat")?.turn} station={station} />;
}

function GameList({ station }: { station: Station }) {
  const status = useView(station, "status");
  const isInGym = !!status?.devices.kiosk;
  const isMember = !!useView(station, "seat")?.rider;
  const [entries, setEntries] = useState<Entry[]>();
  const [unreadable, setUnreadable] = useState<Unreadable[]>([]);
  const [added, setAdded] = useState<string[]>([]);
  const listing = useRequest();
  const refresh = () =>
    listing.run(async () => {
      setEntries(await listGames());
      setUnreadable(await listUnreadable());
    });
  useEffect(() => {
    refresh();
    const timer = setInterval(() => document.hidden || refresh(), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  const onUploaded = (entry: Entry) => {
    setAdded((ids) => [...ids, entry.id]);
    return refresh();
  };
  const isNew = (entry: Entry) => added.includes(entry.id);
  return (
    <main class="games">
      <header>
        <a class="button" href={STATION_LINK}>
          ‹ Match
        </a>
        <h1>Saved games</h1>
      </header>
      <div class="adding">
        <Create offer={status?.offer} />
        <Upload onUploaded={onUploaded} />
        <div class="card upload">
          <small>Draw a moment to play, or open a scenario file</small>
          <a class="button" href={SCENARIO_LINK}>
            Scenario editor
          </a>
        </div>
        <div class="card upload">
          <small>See a pass, a sprint or a shot slowly, from any side</small>
          <a class="button" href={STUDIES_LINK}>
            Motion studies
          </a>
        </div>
      </div>
      <section aria-label="Saved games">
        <Problem text={listing.problem} />
        {entries?.length === 0 && (
          <p class="card empty">No games yet. Create one, upload one, or play a match and choose Save.</p>
        )}
        {isMember && <AccountLine station={station} />}
        {isInGym && (
          <p class="card empty">
            With no account, a game stays on the bike where it was saved. To take one along, download it there
            and upload it here.
          </p>
        )}
        <ul>
          {entries &&
            [...entries.filter(isNew), ...entries.filter((entry) => !isNew(entry))].map((entry) => (
              <GameRow key={entry.id} entry={entry} isNew={isNew(entry)} onChanged={refresh} />
            ))}
          {unreadable.map((file) => (
            <UnreadableRow key={file.id} file={file} onChanged={refresh} />
          ))}
        </ul>
      </section>
    </main>
  );
}
