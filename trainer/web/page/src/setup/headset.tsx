import { useState } from "preact/hooks";
import { useView } from "../station/station";
import { ConnectHeadset, useHeadsetPairing } from "../xr/connect";
import { useFirstRide } from "./first_ride";
import type { StepProps } from "./setup";

export function HeadsetStep({ station, next }: StepProps) {
  const headset = useView(station, "status")?.devices.headset;
  const [hasAsked, setAsked] = useState(false);
  const { pairing } = useHeadsetPairing();
  const isWanted = hasAsked || pairing?.is_open;
  useFirstRide(station); // whoever puts the headset on now may well start from its menu
  if (isWanted || headset?.state === "connected")
    return (
      <>
        {headset?.state === "connected" && (
          <p class="card done">
            <bdi>{headset.name ?? "The headset"}</bdi> is connected.
          </p>
        )}
        {isWanted && (
          <div class="card">
            <ConnectHeadset />
          </div>
        )}
        <button type="button" class={headset?.state === "connected" ? "primary" : undefined} onClick={next}>
          Next
        </button>
      </>
    );
  return (
    <>
      <p class="card">
        You need no headset: put this screen where you can see it from the saddle. For a first ride it is the
        safer way, since you can see the bike.
      </p>
      <button type="button" class="primary" onClick={next}>
        Ride with this screen
      </button>

      <button type="button" onClick={() => setAsked(true)}>
        I have a Quest
      </button>
    </>
  );
}
