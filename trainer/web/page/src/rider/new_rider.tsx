import { useState } from "preact/hooks";
import { Problem, useRequest } from "../games/use_request";
import { linkTo, STATION_LINK } from "../route";
import { type Station, useView } from "../station/station";
import { joinRider } from "./api";
import { byLabel, changesIn, RiderFields } from "./fields";
import { Sheet } from "./sheet";

export function NewRider({ station }: { station: Station }) {
  const [joined, setJoined] = useState<{ name: string; pin?: string }>();
  const inGym = useView(station, "next")?.in_gym ?? false;
  const work = useRequest();

  async function join(form: FormData): Promise<void> {
    const changes = changesIn(form);
    // If only the sign-in failed, the name is now taken: by this rider.
    const rider = joined ?? {
      name: (await joinRider({ ...changes, name: String(form.get("name")) })).name,
      pin: changes.pin ?? undefined,
    };
    setJoined(rider);
    await station.commands.signIn(rider.name, rider.pin);
    location.replace(STATION_LINK);
  }

  return (
    <Sheet station={station} title="New rider" back={linkTo("riders")}>
      <form
        class="card"
        onSubmit={(event) => {
          event.preventDefault();
          const form = new FormData(event.currentTarget);
          work.run(() => join(form));
        }}
      >
        <fieldset disabled={!!joined}>
          <label>
            Name
            <input name="name" required maxLength={60} autocomplete="off" />
          </label>
          <RiderFields inGym={inGym} />
        </fieldset>
        <Problem text={byLabel(work.problem)} />
        <button type="submit" class="primary" disabled={work.isBusy}>
          {joined ? "Sign in" : "Join"}
        </button>
      </form>
    </Sheet>
  );
}
