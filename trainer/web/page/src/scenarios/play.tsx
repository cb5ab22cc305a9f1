import { useState } from "preact/hooks";
import type { LegsName, Scenario } from "../../messages.generated";
import { asMode, NONE, OUTRIDER } from "../controls/fields";
import type { useRequest } from "../games/use_request";
import { STATION_LINK } from "../route";
import { isUnderWay, type Station, useView } from "../station/station";
import { SCENARIO } from "./mode";

const LEGS: Record<LegsName, string> = { stick: "Legs: stick", pedals: "Legs: pedals" };

interface Props {
  station: Station;
  label: string;
  /** Whoever holds it shows its `problem`. */
  work: ReturnType<typeof useRequest>;
  get?: () => Promise<Scenario>;
}

/** Starts it with the legs chosen beside it, and with all else as the start form has it. */
export function Play({ station, label, work, get }: Props) {
  const settings = useView(station, "next")?.settings;
  const mustStop = isUnderWay(useView(station, "session"));
  const [chosen, choose] = useState<LegsName>();
  const legs = chosen ?? (settings?.mode === OUTRIDER ? "pedals" : (settings?.legs ?? "stick"));

  async function play(scenario: Scenario): Promise<void> {
    if (mustStop) await stop(station);
    location.hash = STATION_LINK;
    station.start({ ...asMode(SCENARIO), scenario, legs, reps: null, workout: NONE });
  }
  return (
    <>
      <select
        aria-label="Legs"
        value={legs}
        onChange={(event) => choose(event.currentTarget.value as LegsName)}
      >
        {Object.entries(LEGS).map(([value, words]) => (
          <option key={value} value={value}>
            {words}
          </option>
        ))}
      </select>
      <button
        type="button"
        class="primary"
        disabled={!get || work.isBusy}
        onClick={() => get && work.run(async () => play(await get()))}
      >
        {mustStop ? "Stop the session, and play" : label}
      </button>
    </>
  );
}

/** The reply may come ahead of the session's last word. */
async function stop(station: Station): Promise<void> {
  await station.commands.send("stop");
  let unwatch = () => {};
  await new Promise<void>((done, fail) => {
    unwatch = station.watch(({ session, refusal }) => {
      if (!isUnderWay(session)) done();
      else if (refusal) fail(new Error(refusal));
    });
  }).finally(() => unwatch());
}
