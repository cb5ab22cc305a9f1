import type { Cues } from "../../messages.generated";
import { type Station, useView } from "../station/station";

// To a cyclist "recover" means rest, which is the opposite of a recovery run.
const EFFORT_CALLS: Record<NonNullable<Cues["effort"]>, string> = {
  press: "Press!",
  run: "Run!",
  recover: "Get back!",
  receive: "Receive!",
};

function useCues(station: Station): Cues | undefined {
  const playing = useView(station, "session")?.phase === "playing";
  const cues = useView(station, "frame")?.cues;
  return playing ? cues : undefined;
}

/** Low on the side to look. CHECK! differs from the arrow in size, fill and word. */
export function ShoulderCue({ station }: { station: Station }) {
  const cues = useCues(station);
  const side = cues?.check ?? cues?.arrow;
  if (!cues || !side) return null;
  return (
    <p class={`shoulder ${side} ${cues.check ? "check" : ""}`} style={{ opacity: cues.strength }}>
      <svg viewBox="0 0 100 80" role="img" aria-label={`Look over your ${side} shoulder`}>
        <path d="M96 6C62 2 34 14 26 42L6 36 24 77 64 53 45 48C52 28 70 22 96 25Z" />
      </svg>
      {cues.check && "CHECK!"}
    </p>
  );
}

export function EffortCall({ station }: { station: Station }) {
  const effort = useCues(station)?.effort;
  return effort ? <p class="call">{EFFORT_CALLS[effort]}</p> : null;
}
