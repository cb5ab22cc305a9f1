import { useEffect, useState } from "preact/hooks";
import type { Finding } from "../../messages.generated";
import { runChecks } from "../desktop/api";
import { Problem, useRequest } from "../games/use_request";
import { ConfirmBike, DeviceSearch } from "../rider/pairing";
import { type Station, useView } from "../station/station";
import type { StepProps } from "./setup";

export function BikeStep({ station, next }: StepProps) {
  const bike = useView(station, "status")?.devices.bike;
  const pairing = useView(station, "pairing");
  const [findings, setFindings] = useState<Finding[]>();
  const checking = useRequest();
  const check = () => checking.run(() => runChecks().then(setFindings));
  const isDisproved = bike?.state === "connected" && !!findings?.some(({ ok }) => !ok);
  useEffect(() => {
    if (!findings || isDisproved) check();
  }, [isDisproved]);
  const isReady = bike?.state === "connected" && !pairing?.unconfirmed;
  const isUsed = bike?.state !== "off";
  return (
    <>
      <ul class="findings" aria-label="This computer" aria-busy={checking.isBusy}>
        {findings?.map((finding) => <Found key={finding.text} finding={finding} />) ?? (
          <li class="faint">Checking this computer…</li>
        )}
      </ul>
      <Problem text={checking.problem} />
      {(checking.problem || findings?.some(({ ok }) => !ok)) && (
        <button type="button" disabled={checking.isBusy || !!pairing?.busy} onClick={check}>
          Check again
        </button>
      )}
      {isReady && <Connected station={station} />}
      <ConfirmBike station={station} />
      {!isReady && !pairing?.unconfirmed && (
        <p class="card" role="status">
          {isUsed ? (
            <>
              <strong>Looking for your bike…</strong> Switch it on and turn the pedals. Close any other app
              that uses it, on your phone too.
            </>
          ) : (
            "This station is set to play without a bike."
          )}
        </p>
      )}
      {pairing && !pairing.unavailable && findings && (
        <DeviceSearch station={station} isAside>
          Search to choose between several bikes, or to add a heart-rate strap or a handlebar remote.
        </DeviceSearch>
      )}
      <button type="button" class={isReady || !isUsed ? "primary" : undefined} onClick={next}>
        {isReady || !isUsed ? "Next" : "Go on without a bike"}
      </button>
    </>
  );
}

function Found({ finding: { ok, text, fix, detail } }: { finding: Finding }) {
  return ok ? (
    <li>
      <span class="done" aria-hidden="true">
        ✓
      </span>{" "}
      {text}
    </li>
  ) : (
    <li class="device-problem">
      <strong>{text}</strong> {fix}
      <details>
        <summary>Details</summary>
        {detail}
      </details>
    </li>
  );
}

function Connected({ station }: { station: Station }) {
  const bike = useView(station, "status")?.devices.bike;
  const powerW = useView(station, "telemetry")?.power_w;
  return (
    <p class="card">
      <strong class="done">
        <bdi>{bike?.name}</bdi> is connected.
      </strong>{" "}
      {powerW ? `You are making ${powerW} W.` : "Pedal, and your power shows here."}
      {bike?.problem && <span class="refusal"> {bike.problem}.</span>}
    </p>
  );
}
