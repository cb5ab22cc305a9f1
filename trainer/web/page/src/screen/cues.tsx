import { type Station, useView } from "../station/station";

/** Low on the side to look. CHECK! differs from the arrow in size, fill and word. */
export function ShoulderCue({ station }: { station: Station }) {
  const playing = useView(station, "session")?.phase === "playing";
  const cues = useView(station, "frame")?.cues;
  const side = cues?.check ?? cues?.arrow;
  if (!playing || !cues || !side) return null;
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
  const hud = useView(station, "hud");
  return hud?.call && !hud.question ? <p class="call">{hud.call}</p> : null;
}
