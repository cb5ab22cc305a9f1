import { useEffect, useRef } from "preact/hooks";
import { type Station, useView } from "../station/station";
import type { Contact } from "../station/view";
import { capitalised } from "../words";

const OUT_OF_CONTACT: Partial<Record<Contact, [problem: string, fix: string]>> = {
  "no-gateway": [
    "The trainer is not answering.",
    "Start it from its launcher, or with “trainer run”; this page reconnects by itself.",
  ],
  "no-broker": [
    "This bike has lost its link to the server.",
    "The bike itself is on, and reconnects by itself. If this lasts, tell the staff.",
  ],
  silent: ["The station is silent.", "It may still be starting: its terminal says so."],
  offline: ["The station has shut down.", "Start it from its launcher, or with “trainer run”."],
  lost: ["The station lost its connection.", "It reconnects by itself."],
};
const NOT_USED: Record<string, string> = {
  bike: "not used: this station plays without pedalling",
  headset: "not used: play on this screen",
};

export function Devices({ station }: { station: Station }) {
  const status = useView(station, "status");
  return (
    <ul class="devices" aria-label="Devices">
      {Object.entries(status?.devices ?? {}).map(([role, device]) => (
        <li key={role} class={device.state} title={device.name ?? undefined}>
          {capitalised(role)}{" "}
          <small>{device.state === "off" ? (NOT_USED[role] ?? "not used") : device.state}</small>
        </li>
      ))}
    </ul>
  );
}

export function Alert({ station }: { station: Station }) {
  const [problem, fix] = OUT_OF_CONTACT[useView(station, "contact")] ?? [];
  return problem ? (
    <p class="alert" role="alert">
      <span>
        <strong>{problem}</strong> {fix}
      </span>
    </p>
  ) : (
    <Refusal station={station} />
  );
}

export function Refusal({ station }: { station: Station }) {
  const refusal = useView(station, "refusal");
  const line = useRef<HTMLParagraphElement>(null);
  // What was pressed may be at the foot of a long report.
  useEffect(() => {
    line.current?.scrollIntoView({ block: "nearest" });
  }, [refusal]);
  return refusal ? (
    <p ref={line} class="alert" role="alert">
      <span>{refusal}</span>
      <Close onClick={() => station.showRefusal(undefined)} />
    </p>
  ) : null;
}

/** In play each is cut to its problem, and the headset's is left out: losing one that is worn pauses the game. */
export function DeviceWarnings({ station }: { station: Station }) {
  const problems = useDeviceProblems(station);
  const closed = useView(station, "closedWarnings") ?? [];
  const isPlaying = useView(station, "session")?.phase === "playing";
  if (useView(station, "contact") !== "live") return null;
  return problems
    .filter(({ role }) => !(isPlaying && role === "headset"))
    .filter(({ problem }) => !closed.some((each) => each.problem === problem))
    .map(({ role, problem, fix }) => (
      <p key={role} class="alert" role="alert">
        <span>
          <strong>{problem}</strong> {!isPlaying && fix}
        </span>
        <Close onClick={() => station.closeWarning(role, problem)} />
      </p>
    ));
}

/** For the page where they are put right, which shows them closed or not. */
export function DeviceProblems({ station }: { station: Station }) {
  return useDeviceProblems(station).map(({ role, problem, fix }) => (
    <p key={role} class="device-problem">
      <strong>{problem}</strong> {fix}
    </p>
  ));
}

function Close({ onClick }: { onClick: () => void }) {
  return (
    <button type="button" aria-label="Close" onClick={onClick}>
      ×
    </button>
  );
}

/** An unconfirmed bike has a card of its own, with the button that puts it right. */
function useDeviceProblems(station: Station) {
  const isUnconfirmed = !!useView(station, "pairing")?.unconfirmed;
  return Object.entries(useView(station, "status")?.devices ?? {})
    .filter(([role, device]) => device.problem && !(role === "bike" && isUnconfirmed))
    .map(([role, { problem, fix }]) => ({ role, problem: `${capitalised(role)}: ${problem}`, fix }));
}
