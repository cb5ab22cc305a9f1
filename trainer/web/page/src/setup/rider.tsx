import { useRef } from "preact/hooks";
import { Problem, useRequest } from "../games/use_request";
import { joinRider, listRiders } from "../rider/api";
import { byLabel } from "../rider/fields";
import { useFetched } from "../rider/use_fetched";
import { useView } from "../station/station";
import type { StepProps } from "./setup";

const MOST_LISTED = 6;

export function RiderStep({ station, next }: StepProps) {
  const signedIn = useView(station, "seat")?.rider;
  const stored = useFetched(station, listRiders).value ?? [];
  const open = stored.filter(({ name, locked }) => !locked && name !== signedIn).map(({ name }) => name);
  const joined = useRef(new Map<string, string>());
  const work = useRequest();
  const goOnAs = (name: string) => station.commands.signIn(name).then(next);

  async function join(typed: string): Promise<void> {
    // If only the sign-in failed, the name is now taken: by this rider.
    const name = joined.current.get(typed) ?? (await joinRider({ name: typed })).name;
    joined.current.set(typed, name);
    await goOnAs(name);
  }

  return (
    <fieldset disabled={work.isBusy}>
      {signedIn && (
        <button type="button" class="primary" onClick={next}>
          Go on as <bdi>{signedIn}</bdi>
        </button>
      )}
      {open.slice(0, MOST_LISTED).map((name) => (
        <button key={name} type="button" onClick={() => work.run(() => goOnAs(name))}>
          Go on as <bdi>{name}</bdi>
        </button>
      ))}
      <form
        class="card"
        onSubmit={(event) => {
          event.preventDefault();
          const typed = String(new FormData(event.currentTarget).get("name"));
          work.run(() => join(typed));
        }}
      >
        <label>
          {stored.length > 0 ? "A new rider's name" : "Your name"}
          <input name="name" required maxLength={60} autocomplete="off" />
        </label>
        <p class="faint">Your rides and ratings are kept under it, on this computer only.</p>
        <Problem text={byLabel(work.problem)} />
        <button type="submit" class={signedIn ? undefined : "primary"}>
          Next
        </button>
      </form>
      {!signedIn && (
        <button type="button" onClick={next}>
          Go on without a name
        </button>
      )}
    </fieldset>
  );
}
