import { useState } from "preact/hooks";
import { Problem, useRequest } from "../games/use_request";
import { linkTo, STATION_LINK } from "../route";
import type { Station } from "../station/station";
import { GUEST, type Listed, listRiders } from "./api";
import { PinField } from "./fields";
import { Sheet } from "./sheet";
import { useFetched } from "./use_fetched";

const MOST_LISTED = 12;

/** `isFirst`: the phone has just scanned the code, and has no page to go back to. */
export function SignIn({ station, isFirst = false }: { station: Station; isFirst?: boolean }) {
  const riders = useFetched(station, listRiders);
  const [locked, setLocked] = useState<string>();
  const work = useRequest();
  const signIn = (rider: string, pin?: string) =>
    work.run(async () => {
      await station.commands.signIn(rider, pin);
      if (!isFirst) location.replace(STATION_LINK); // as the first page it has gone already
    });
  function askForPin(name?: string): void {
    work.forget();
    setLocked(name);
  }

  if (locked)
    return (
      <Sheet station={station} title={locked} back={null}>
        <form
          class="card"
          onSubmit={(event) => {
            event.preventDefault();
            signIn(locked, String(new FormData(event.currentTarget).get("pin")));
            event.currentTarget.reset();
          }}
        >
          <PinField name="pin" label="PIN" isRequired isFocused>
            4 to 12 digits.
          </PinField>
          <Problem text={work.problem} />
          <button type="submit" class="primary" disabled={work.isBusy}>
            Sign in
          </button>
          <button type="button" onClick={() => askForPin(undefined)}>
            Choose another rider
          </button>
        </form>
      </Sheet>
    );
  return (
    <Sheet station={station} title="Who is riding?" back={isFirst ? null : STATION_LINK}>
      <Problem text={work.problem ?? riders.problem} />
      {/* A list that came later would move a name under the finger. */}
      <fieldset disabled={work.isBusy || !(riders.value || riders.problem)} aria-label="Riders">
        {riders.value && (
          <Riders
            riders={riders.value}
            pick={({ name, locked }) => (locked ? askForPin(name) : signIn(name))}
          />
        )}
        <a class="button primary" href={linkTo("new-rider")}>
          Join as a new rider
        </a>
        <button type="button" onClick={() => signIn(GUEST)}>
          Ride as a guest
        </button>
      </fieldset>
    </Sheet>
  );
}

function Riders({ riders, pick }: { riders: Listed[]; pick: (rider: Listed) => void }) {
  const [sought, setSought] = useState("");
  const found = riders.filter(({ name }) => plain(name).includes(plain(sought)));
  if (riders.length === 0)
    return <p class="faint">Nobody has joined yet. Join to keep your rides and trends.</p>;
  return (
    <>
      {riders.length > MOST_LISTED && (
        <label>
          Find your name
          <input type="search" autocomplete="off" onInput={(event) => setSought(event.currentTarget.value)} />
        </label>
      )}
      <ul class="riders">
        {found.slice(0, MOST_LISTED).map((rider) => (
          <li key={rider.name}>
            <button type="button" onClick={() => pick(rider)}>
              <bdi>{rider.name}</bdi> {rider.locked && <small>PIN</small>}
            </button>
          </li>
        ))}
      </ul>
      {found.length === 0 && <p class="faint">No rider has that name.</p>}
      {found.length > MOST_LISTED && (
        <p class="faint">And {found.length - MOST_LISTED} more: type your name.</p>
      )}
    </>
  );
}

/** Without case or accents. */
function plain(name: string): string {
  return name.normalize("NFKD").replaceAll(/\p{M}/gu, "").toLowerCase().trim();
}
