import { useState } from "preact/hooks";
import { useView } from "../station/station";
import { ConnectHeadset } from "../xr/connect";
import type { StepProps } from "./setup";

export function HeadsetStep({ station, next }: StepProps) {
  const headset = useView(station, "status")?.devices.headset;
  const [isWanted, setWanted] = useState(false);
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

      <button type="button" onClick={() => setWanted(true)}>
        I have a Quest
      </button>
    </>
  );
}
