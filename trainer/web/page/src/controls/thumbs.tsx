import { useEffect, useState } from "preact/hooks";
import type { Station } from "../station/station";
import type { Control, InputState } from "./input_state";
import { ThumbStick } from "./thumb_stick";

// One thumb cannot hold this button and press another, so a tap lasts until the ball has come.
const OPEN_BODY_TAP_MS = 2500;
const BUTTONS: [control: Control, label: string][] = [
  ["glanceLeft", "◀ Glance"],
  ["glanceRight", "Glance ▶"],
  ["turnLeft", "↶ Turn"],
  ["faceUpfield", "↑ Upfield"],
  ["turnRight", "Turn ↷"],
  ["openBody", "Open body"],
  ["sprint", "Sprint"],
  ["loft", "Loft"],
  ["shoot", "Shoot"],
  ["tackle", "Tackle"],
  ["pass", "Pass"],
];

interface Props {
  station: Station;
  hands: InputState;
  oneThumb: boolean;
}

/** Shown only on a touch screen. The glance that the coach wants lights up. */
export function Thumbs({ station, hands, oneThumb }: Props) {
  const [wanted, setWanted] = useState<string | null>();
  useEffect(() => station.watch(({ frame }) => setWanted(frame?.cues.check)), [station]);
  return (
    <div class={oneThumb ? "thumbs one-thumb" : "thumbs"} data-check={wanted}>
      <ThumbStick hands={hands} label={oneThumb ? "Steer" : "Move"} />
      {BUTTONS.filter(([control]) => !(oneThumb && control === "sprint")).map(([control, label]) => (
        <button
          key={control}
          type="button"
          data-control={control}
          style={{ gridArea: control }}
          onPointerDown={({ currentTarget, pointerId }) => {
            currentTarget.setPointerCapture(pointerId);
            currentTarget.toggleAttribute("data-held", true); // :active follows only one finger
            hands.press(
              pointerId,
              control,
              oneThumb && control === "openBody" ? OPEN_BODY_TAP_MS : undefined,
            );
          }}
          onLostPointerCapture={({ currentTarget, pointerId }) => {
            currentTarget.toggleAttribute("data-held", false);
            hands.release(pointerId);
          }}
          onContextMenu={(event) => event.preventDefault()}
        >
          {label}
        </button>
      ))}
    </div>
  );
}
