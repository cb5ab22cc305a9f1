import type { Ride, SessionMessage } from "../../messages.generated";
import { Figure } from "../figure";
import { isUnderWay, type Station, useView } from "../station/station";
import { whyNotStored } from "./bot";

const LOW = 0.2;
const SIGNS = { Hold: "✓", Push: "▲", Ease: "▼" };

export function Effort({ station }: { station: Station }) {
  const telemetry = useView(station, "telemetry");
  const session = useView(station, "session");
  const ownHeartRateBpm = useView(station, "heartRateBpm");
  const tank = telemetry?.tank;
  return (
    <section class="panel effort" aria-label="Effort">
      <dl class="power">
        <Figure
          name={telemetry?.zone ? `Power, zone ${telemetry.zone}` : "Power"}
          unit="W"
          value={telemetry?.power_w}
        />
      </dl>
      <Target station={station} />
      <dl class="pulses">
        <Figure name="Cadence" unit="rpm" value={telemetry?.cadence_rpm} />
        <Figure name="Heart rate" unit="bpm" value={telemetry?.heart_rate_bpm ?? ownHeartRateBpm} />
      </dl>
      <Reserve
        name="Sprint tank"
        share={tank ?? 0}
        amount={tank === undefined ? "–" : `${Math.round(tank * 100)}%`}
      />
      {session?.ride && <RideFigures ride={session.ride} loadW={telemetry?.load_w} />}
      {session?.ramp_test && <p class="note">{session.ramp_test.message}</p>}
      {session?.gentle && session.ride && isUnderWay(session) && (
        <p class="note gentle">
          Gentle load, at most {Math.round(session.settings?.load_cap ?? 0)} W: no FTP was given.
        </p>
      )}
      {session?.phase === "finished" && <Afterwards session={session} />}
    </section>
  );
}

function Target({ station }: { station: Station }) {
  const { advice, target_w } = useView(station, "hud")?.figures ?? {};
  if (!advice) return null;
  return (
    <p class={advice === "Hold" ? "target held" : "target"}>
      <span>
        {SIGNS[advice]} {advice}
      </span>{" "}
      <strong>{target_w} W</strong>
    </p>
  );
}

function Reserve({ name, share, amount }: { name: string; share: number; amount: string }) {
  return (
    <label class={share < LOW ? "tank low" : "tank"}>
      <span>{name}</span>
      <strong>{amount}</strong>
      <progress value={share} />
    </label>
  );
}

function RideFigures({ ride, loadW }: { ride: Ride; loadW?: number | null }) {
  const balanceKj = ride.w_prime_balance_kj;
  return (
    <div class="ride">
      <Reserve name="W′ balance" share={balanceKj / ride.w_prime_kj} amount={`${balanceKj.toFixed(1)} kJ`} />
      <dl>
        <Figure name="Load" unit="W" value={loadW} />
        <Figure name="Work" unit="kJ" value={ride.work_kj} />
        <Figure name="Normalised" unit="W" value={ride.normalised_power_w} />
        <Figure name="Intensity" value={ride.intensity} digits={2} />
        <Figure name="Stress" value={ride.stress} />
      </dl>
    </div>
  );
}

function Afterwards({ session }: { session: SessionMessage }) {
  const stored = session.ride
    ? "This ride is stored. History, or “trainer history”, gives its FIT file."
    : "This session is stored in your history.";
  return <p class="note">{session.recorded ? stored : whyNotStored(session)}</p>;
}
