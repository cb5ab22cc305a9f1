import type { TargetedPointerEvent } from "preact";
import { useRef, useState } from "preact/hooks";
import type { AimedKick, InputState } from "./input_state";

const DRAG_PX = 20; // a tap on a moving bike slides a little

/** Degrees left of up the screen; undefined for a tap. */
export function dragDeg(rightPx: number, downPx: number): number | undefined {
  return Math.hypot(rightPx, downPx) < DRAG_PX ? undefined : (Math.atan2(-rightPx, -downPx) * 180) / Math.PI;
}

interface Props {
  hands: InputState;
  kick: AimedKick;
  label: string;
}

/** One thumb aims and kicks: drag the way it should go, with up as the middle of the picture, and let go. */
export function KickButton({ hands, kick, label }: Props) {
  const landed = useRef<{ finger: number; x: number; y: number } | null>(null);
  const [leftDeg, setLeftDeg] = useState<number>();

  function land({ currentTarget, pointerId, clientX, clientY }: TargetedPointerEvent<HTMLElement>): void {
    if (landed.current) return;
    currentTarget.setPointerCapture(pointerId);
    currentTarget.toggleAttribute("data-held", true);
    // The other thumb has the aim already, so there is no need to wait for this one to lift.
    if (hands.isSteering) hands.press(pointerId, kick);
    else landed.current = { finger: pointerId, x: clientX, y: clientY };
  }

  function ifLanded(then: (leftDeg: number | undefined) => void) {
    return ({ pointerId, clientX, clientY }: PointerEvent) => {
      const from = landed.current;
      if (from?.finger === pointerId) then(dragDeg(clientX - from.x, clientY - from.y));
    };
  }

  function leave({ currentTarget, pointerId }: TargetedPointerEvent<HTMLElement>): void {
    currentTarget.toggleAttribute("data-held", false);
    hands.release(pointerId);
    landed.current = null;
    setLeftDeg(undefined);
  }

  return (
    <button
      type="button"
      data-control={kick}
      style={{ gridArea: kick }}
      onPointerDown={land}
      onPointerMove={ifLanded(setLeftDeg)}
      onPointerUp={ifLanded((way) =>
        way === undefined ? hands.tap(kick) : hands.kickAcrossPicture(kick, way),
      )}
      onLostPointerCapture={leave}
      onContextMenu={(event) => event.preventDefault()}
    >
      {leftDeg === undefined ? (
        <>
          {label}
          {kick === "pass" && <small>drag to aim</small>}
        </>
      ) : (
        <b class="aim" style={{ rotate: `${-leftDeg}deg` }}>
          ↑
        </b>
      )}
    </button>
  );
}
