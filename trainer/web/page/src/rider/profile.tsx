import { useState } from "preact/hooks";
import { Problem, useRequest } from "../games/use_request";
import { type Station, useView } from "../station/station";
import { changeMe, getMe, type Me } from "./api";
import { byLabel, changesIn, RiderFields } from "./fields";
import { Sheet } from "./sheet";
import { useFetched } from "./use_fetched";

export function Profile({ station }: { station: Station }) {
  const me = useFetched(station, getMe);
  const inGym = useView(station, "next")?.in_gym ?? false;
  return (
    <Sheet station={station} title="Profile">
      <Problem text={me.problem} />
      {me.value && <Form key={JSON.stringify(me.value)} fetched={me.value} inGym={inGym} />}
    </Sheet>
  );
}

function Form({ fetched, inGym }: { fetched: Me; inGym: boolean }) {
  const [{ me, saves }, setKept] = useState({ me: fetched, saves: 0 });
  const [isSaved, setIsSaved] = useState(false);
  const work = useRequest();

  async function save(form: FormData): Promise<void> {
    setIsSaved(false);
    setKept({ me: await changeMe(changesIn(form, me)), saves: saves + 1 });
    setIsSaved(true);
  }

  return (
    <form
      class="card"
      onInput={() => setIsSaved(false)}
      onSubmit={(event) => {
        event.preventDefault();
        const form = new FormData(event.currentTarget);
        work.run(() => save(form));
      }}
    >
      <h2>
        <bdi>{me.name}</bdi> <small>{me.locked ? "locked with a PIN" : "not locked"}</small>
      </h2>
      <RiderFields key={saves} me={me} inGym={inGym} />
      <Problem text={byLabel(work.problem)} />
      <button type="submit" class="primary" disabled={work.isBusy}>
        Save
      </button>
      <p class="done" role="status">
        {isSaved && "Saved. FTP and cap hold from your next start."}
      </p>
    </form>
  );
}
