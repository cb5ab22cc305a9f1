import type { TargetedPointerEvent } from "preact";
import { useRef, useState } from "preact/hooks";
import { type InputState, type Tilt, withinReach } from "./input_state";

const FULL_TILT_PX = 48;

/** Its centre is wherever the thumb lands, since the rider's eyes are on the match. */
export function ThumbStick({ hands, label }: { hands: InputState; label: string }) {
  const landed = useRef<{ finger: number; x: number; y: number } | null>(null);
  const [tilt, setTilt] = useState<Tilt>();

  function land(event: TargetedPointerEvent<HTMLElement>): void {
    if (landed.current) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    landed.current = { finger: event.pointerId, x: event.clientX, y: event.clientY };
    drag(event);
  }

  function drag({ pointerId, clientX, clientY }: PointerEvent): void {
    const from = landed.current;
    if (from?.finger !== pointerId) return;
    const pushed = withinReach((from.y - clientY) / FULL_TILT_PX, (from.x - clientX) / FULL_TILT_PX);
    hands.tilt(pointerId, "move", pushed);
    setTilt(pushed);
  }

  function lift({ pointerId }: PointerEvent): void {
    if (landed.current?.finger !== pointerId) return;
    landed.current = null;
    hands.release(pointerId);
    setTilt(undefined);
  }

  const translate = tilt && `${-tilt.left * FULL_TILT_PX}px ${-tilt.forward * FULL_TILT_PX}px`;
  return (
    <div class="thumb-stick" onPointerDown={land} onPointerMove={drag} onLostPointerCapture={lift}>
      <span class={tilt && "held"} style={{ translate }}>
        {label}
      </span>
    </div>
  );
}
