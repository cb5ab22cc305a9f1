import type { Device } from "../../messages.generated";
import { type Station, useView } from "../station/station";
import type { Contact } from "../station/view";
import { capitalised } from "../words";

const OUT_OF_CONTACT: Partial<Record<Contact, [problem: string, fix: string]>> = {
  "no-gateway": [
    "The trainer is not answering.",
    "Start it with “trainer run”; this page reconnects by itself.",
  ],
  silent: [
    "The station is silent.",
    "It may be starting, or cut off from its broker: its terminal says which.",
  ],
  offline: ["The station has shut down.", "Start it with “trainer run”."],
  lost: ["The station was lost.", "Check its power and its network."],
};

export function Devices({ station }: { station: Station }) {
  const status = useView(station, "status");
  return (
    <ul class="devices" aria-label="Devices">
      {Object.entries(status?.devices ?? {}).map(([role, device]) => (
        <li key={role} class={device.state} title={device.name ?? undefined}>
          {capitalised(role)} <small>{device.state}</small>
        </li>
      ))}
    </ul>
  );
}

export function Trouble({ station, usesDevices = true }: { station: Station; usesDevices?: boolean }) {
  const contact = useView(station, "contact");
  const status = useView(station, "status");
  const refusal = useView(station, "refusal");
  const outOfContact = OUT_OF_CONTACT[contact];
  const troubles = outOfContact ? [outOfContact] : deviceTroubles((usesDevices && status?.devices) || {});
  return (
    <div class="trouble" role="alert">
      {troubles.map(([problem, fix]) => (
        <p key={problem}>
          <strong>{problem}</strong> {fix}
        </p>
      ))}
      {refusal && !outOfContact && <p>{refusal}</p>}
    </div>
  );
}

/** For a page that tells of lost contact in its own way. */
export function DeviceTroubles({ station }: { station: Station }) {
  return deviceTroubles(useView(station, "status")?.devices ?? {}).map(([problem, fix]) => (
    <p key={problem} class="device-trouble">
      <strong>{problem}</strong> {fix}
    </p>
  ));
}

function deviceTroubles(devices: Record<string, Device>): [problem: string, fix: string][] {
  return Object.entries(devices)
    .filter(([, device]) => device.problem)
    .map(([role, device]) => [`${capitalised(role)}: ${device.problem}`, device.fix ?? ""]);
}
