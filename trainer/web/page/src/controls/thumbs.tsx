import { useEffect, useState } from "preact/hooks";
import type { Station } from "../station/station";
import type { Control, InputState } from "./input_state";
import { KickButton } from "./kick_button";
import { ThumbStick } from "./thumb_stick";

/** The test asks only for looks and answers, and pedals that are the legs need no sprint. */
export type ThumbLayout = "two-thumbs" | "one-thumb" | "looks-only";

type Button = [control: Control, label: string];

const GLANCES: Button[] = [
  ["glanceLeft", "◀ Glance"],
  ["glanceRight", "Glance ▶"],
];
const ONE_THUMB: Button[] = [
  ...GLANCES,
  ["turnLeft", "↶ View"],
  ["faceUpfield", "↑ Upfield"],
  ["turnRight", "View ↷"],
  ["openBody", "Turn"],
  ["shoot", "Shoot"],
  ["tackle", "Tackle"],
];
const BUTTONS: Record<ThumbLayout, Button[]> = {
  "looks-only": GLANCES,
  "one-thumb": ONE_THUMB,
  "two-thumbs": [...ONE_THUMB, ["sprint", "Sprint"]],
};

interface Props {
  station: Station;
  hands: InputState;
  layout: ThumbLayout;
}

/** Shown only on a touch screen. The glance that the coach wants lights up. */
export function Thumbs({ station, hands, layout }: Props) {
  const [wanted, setWanted] = useState<string | null>();
  useEffect(() => station.watch(({ frame }) => setWanted(frame?.cues.check)), [station]);
  return (
    <div class={`thumbs ${layout}`} data-check={wanted}>
      {BUTTONS[layout].map(([control, label]) => (
        <button
          key={control}
          type="button"
          data-control={control}
          style={{ gridArea: control }}
          onPointerDown={({ currentTarget, pointerId }) => {
            currentTarget.setPointerCapture(pointerId);
            currentTarget.toggleAttribute("data-held", true); // :active follows only one finger
            hands.press(pointerId, control);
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
      {layout !== "looks-only" && (
        <>
          <ThumbStick hands={hands} label={layout === "one-thumb" ? "Steer" : "Move"} />
          <KickButton hands={hands} kick="loft" label="Loft" />
          <KickButton hands={hands} kick="pass" label="Set / Pass" />
        </>
      )}
    </div>
  );
}
