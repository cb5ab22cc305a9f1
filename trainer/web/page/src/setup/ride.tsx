import { useState } from "preact/hooks";
import { Keys, useHints } from "../controls/hints";
import { ButtonList } from "../controls/remap";
import { useDesktop } from "../desktop/api";
import { LauncherOffer } from "../desktop/launcher";
import { Problem } from "../games/use_request";
import { STATION_LINK } from "../route";
import { useView } from "../station/station";
import { useHeadsetPairing } from "../xr/connect";
import { useFirstRide } from "./first_ride";
import type { StepProps } from "./setup";

export function RideStep({ station }: StepProps) {
  const [desktop, setDesktop] = useDesktop(station);
  const next = useView(station, "next");
  const { hasBike, isChosen } = useFirstRide(station);
  const { pairing } = useHeadsetPairing();
  const isWorn = useView(station, "status")?.devices.headset?.state === "connected";
  const hasHeadset = isWorn || !!pairing?.paired;
  const hints = useHints(station, "one-thumb");
  const [isMapping, setMapping] = useState(false);
  const capW = next?.settings.load_cap;

  function start(): void {
    station.start();
    location.assign(STATION_LINK);
  }

  if (isMapping)
    return (
      <>
        <button type="button" class="primary" onClick={() => setMapping(false)}>
          Done
        </button>
        <ButtonList station={station} />
      </>
    );
  return (
    <>
      <ul class="card how-to-ride">
        <li>
          {hasBike ? (
            "The pedals are your legs: the harder you push, the faster your player runs. You need not steer."
          ) : (
            <>With no bike, you move with {hasHeadset ? "the stick" : <Keys names={hints.move} />}.</>
          )}
        </li>
        <li>
          At <b>CHECK!</b> a pass is coming.{" "}
          {hasHeadset ? (
            "Look over the shoulder whose controller buzzes."
          ) : (
            <>
              Look over your shoulders with <Keys names={hints.first("glance_left", "glance_right")} />.
            </>
          )}
        </li>
        {hasHeadset ? (
          <li>
            If an opponent is close, pass it back. If not, press a grip to turn. <b>Controls</b>, in the
            headset's menu, shows the buttons.
          </li>
        ) : (
          <li>
            If an opponent is close, play it back with <Keys names={hints.first("pass")} />. If not, turn with{" "}
            <Keys names={hints.first("open_body")} />.{" "}
            <button type="button" class="as-link" onClick={() => setMapping(true)}>
              Change the keys
            </button>
          </li>
        )}
        {hasBike && (
          <li>
            {capW && `The bike asks for at most ${Math.round(capW)} W. `}
            <b>If it is ever too heavy, stop pedalling.</b> Ten seconds of that pauses the game.
          </li>
        )}
      </ul>
      {desktop?.launcher && isChosen && (
        <section class="card setup" aria-label="Desktop launcher">
          <LauncherOffer station={station} launcher={desktop.launcher} onChange={setDesktop} />
        </section>
      )}
      <Problem text={useView(station, "refusal") ?? next?.problem ?? undefined} />
      {/* The load must not come on while they are still putting it on. */}
      {hasHeadset ? (
        <p class="card" role="status">
          Sit on the bike, put the headset on
          {!isWorn && (
            <>
              {" "}
              and press <b>Enter VR</b>
            </>
          )}
          . Then choose <b>Start</b> in its menu.
        </p>
      ) : (
        <button type="button" class="primary" disabled={!isChosen} onClick={start}>
          Start the ride
        </button>
      )}
    </>
  );
}
