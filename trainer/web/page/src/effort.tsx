import { type Station, useView } from "./station";

const LOW_TANK = 0.2;

export function Effort({ station }: { station: Station }) {
  const telemetry = useView(station, "telemetry");
  const tank = telemetry?.tank ?? 0;
  return (
    <section class="card effort" aria-label="Effort">
      <dl>
        <Figure name="Power" unit="W" value={telemetry?.power_w} />
        <Figure name="Cadence" unit="rpm" value={telemetry?.cadence_rpm} />
        <Figure name="Heart rate" unit="bpm" value={telemetry?.heart_rate_bpm} />
      </dl>
      <label class={tank < LOW_TANK ? "tank low" : "tank"}>
        <span>Sprint tank</span>
        <strong>{telemetry ? `${Math.round(tank * 100)}%` : "–"}</strong>
        <progress value={tank} />
      </label>
    </section>
  );
}

function Figure({ name, unit, value }: { name: string; unit: string; value?: number | null }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd>
        {value == null ? "–" : Math.round(value)} <small>{unit}</small>
      </dd>
    </div>
  );
}
