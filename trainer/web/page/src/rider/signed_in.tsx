import type { SignedIn } from "../../messages.generated";
import { linkTo } from "../route";
import { type Station, useView } from "../station/station";
import { GUEST } from "./api";
import { AskForPin } from "./ask_for_pin";

/** A guest has no name, but took the seat with a command. */
export function isFree(seat?: SignedIn): boolean {
  return seat?.rider === null && seat.command === null;
}

/** Who the next session is for, and the way to all that is theirs. */
export function RiderBar({ station }: { station: Station }) {
  const seat = useView(station, "seat");
  const canPair = !!useView(station, "pairing");
  const named = useView(station, "next")?.settings.rider;
  const ownRider = named === GUEST ? undefined : named;
  const inGym = useView(station, "next")?.in_gym;
  const isJustFinished = useView(station, "isJustFinished");
  if (!seat) return null;
  const [label, name] = isFree(seat)
    ? [ownRider ? "This station is set for" : "Nobody is signed in", ownRider]
    : ["Signed in as", seat.rider ?? "Guest"];
  return (
    <nav class="seat" aria-label="Rider" data-held-off={isJustFinished}>
      <p>
        <small>{label}</small>
        {name && <bdi>{name}</bdi>}
      </p>
      {!isFree(seat) && (
        <button type="button" disabled={isJustFinished} onClick={() => station.commands.send("sign_out")}>
          Sign out
        </button>
      )}
      <div>
        {seat.rider ? (
          <>
            <a class="button" href={linkTo("plan")}>
              Training
            </a>
            <a class="button" href={linkTo("history")}>
              History
            </a>
            <a class="button" href={linkTo("profile")}>
              Profile
            </a>
          </>
        ) : (
          <a class="button" href={linkTo("riders")}>
            Sign in
          </a>
        )}
        {canPair && (
          <a class="button" href={linkTo("bike")}>
            Pair a bike
          </a>
        )}
      </div>
      {inGym && seat.rider && <AskForPin key={seat.turn} station={station} />}
    </nav>
  );
}

/** In a session, where the bar is not shown. */
export function RidingAs({ station }: { station: Station }) {
  const rider = useView(station, "seat")?.rider;
  return rider ? <bdi class="panel seated">{rider}</bdi> : null;
}

/** A mistyped name makes a new rider, whose ride is not in the real one's history. */
export function Mistyped({ station }: { station: Station }) {
  const session = useView(station, "session");
  if (!session?.did_you_mean) return null;
  const capW = session.settings?.load_cap;
  return (
    <p class="panel note">
      <bdi>{session.settings?.rider}</bdi> is a new rider, with{" "}
      {capW ? `a load cap of ${Math.round(capW)} W` : "no load cap"}. Did you mean{" "}
      <bdi>{session.did_you_mean}</bdi>?
    </p>
  );
}
