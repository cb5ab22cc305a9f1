import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { ListedDevice, PairingCommand } from "../../messages.generated";
import { linkTo } from "../route";
import { DeviceProblems, Devices } from "../screen/alerts";
import type { PairingDetails } from "../station/commands";
import { type Station, useView } from "../station/station";
import { Sheet } from "./sheet";

const BUSY = {
  scan: "Searching…",
  pair: "Pairing… This can take half a minute.",
  forget: "Forgetting…",
  map: "Saving…",
  reset_map: "Saving…",
};

type Ask = (action: PairingCommand["action"], about?: PairingDetails) => void;

export function usePairing(station: Station) {
  const pairing = useView(station, "pairing");
  const isLive = useView(station, "contact") === "live";
  const [askedId, setAskedId] = useState<string>();
  const ask: Ask = (action, about) => setAskedId(station.commands.pair(action, about));
  const outcome = askedId && pairing?.outcome?.id === askedId ? pairing.outcome : undefined;
  return { pairing, canAsk: isLive && !pairing?.busy, ask, outcome };
}

/** The bike that is being read gets no resistance until someone says that it is theirs. */
export function ConfirmBike({ station }: { station: Station }) {
  const { pairing, canAsk, ask, outcome } = usePairing(station);
  const bike = pairing?.unconfirmed;
  if (!bike) return null;
  return (
    <section class="confirm-bike" aria-label="Confirm the bike">
      <p>
        <strong>
          Is <bdi>{bike.name}</bdi> your bike?
        </strong>{" "}
        It gets no resistance until you say so.
      </p>
      <button
        type="button"
        class="primary"
        disabled={!canAsk}
        onClick={() => ask("pair", { address: bike.address })}
      >
        Yes, it is my bike
      </button>
      {outcome?.ok === false && <p class="refusal">{outcome.text}</p>}
    </section>
  );
}

export function Pairing({ station }: { station: Station }) {
  const pairing = useView(station, "pairing");
  return (
    <Sheet station={station} title="Bike and sensors">
      <Devices station={station} />
      <DeviceProblems station={station} />
      <ConfirmBike station={station} />
      {pairing?.unavailable && <p class="card">{pairing.unavailable}</p>}
      {pairing && !pairing.unavailable && (
        <DeviceSearch station={station}>
          Pedal to wake the bike, and close any other app that uses it. Press a button to wake a remote.
        </DeviceSearch>
      )}
      <a class="button" href={linkTo("buttons")}>
        Keys and buttons
      </a>
    </Sheet>
  );
}

interface SearchProps {
  station: Station;
  /** It is not the page's main business. */
  isAside?: boolean;
  children: ComponentChildren;
}

export function DeviceSearch({ station, isAside, children }: SearchProps) {
  const { pairing, canAsk, ask, outcome } = usePairing(station);
  return (
    <fieldset disabled={!canAsk} aria-label="Pairing">
      <p class="faint">{children}</p>
      <button type="button" class={isAside ? undefined : "primary"} onClick={() => ask("scan")}>
        Search
      </button>
      <p role="status" class={outcome?.ok === false ? "refusal" : "done"}>
        {pairing?.busy ? BUSY[pairing.busy] : outcome?.text}
      </p>
      <ul class="found" aria-label="Found">
        {pairing?.devices.map((device) => (
          <Found key={device.address} device={device} ask={ask} />
        ))}
      </ul>
    </fieldset>
  );
}

function Found({ device, ask }: { device: ListedDevice; ask: Ask }) {
  const { name, address, heard, signal, abilities, paired, confirmed } = device;
  const [action, label] = paired ? (["forget", "Forget"] as const) : (["pair", "Pair"] as const);
  return (
    <li class="card">
      <div>
        <strong>{name}</strong>{" "}
        {paired && (
          <span class={confirmed ? "done" : "faint"}>
            {confirmed ? "paired" : "unconfirmed"} {paired}
          </span>
        )}
        <small>{[abilities.join(", "), heard && signal, address].filter(Boolean).join(" · ")}</small>
      </div>
      {(paired || heard) && (
        <button type="button" aria-label={`${label} ${name}`} onClick={() => ask(action, { address })}>
          {label}
        </button>
      )}
    </li>
  );
}
