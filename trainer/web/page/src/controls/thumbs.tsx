import type { Control, Hands } from "./hands";

const BUTTONS: [control: Control, label: string][] = [
  ["glanceLeft", "◀ Glance"],
  ["pass", "Pass"],
  ["shoot", "Shoot"],
  ["glanceRight", "Glance ▶"],
];

/** Shown only on a touch screen. */
export function Thumbs({ hands }: { hands: Hands }) {
  return (
    <div class="thumbs">
      {BUTTONS.map(([control, label]) => (
        <button
          key={control}
          type="button"
          class={control}
          onPointerDown={(event) => {
            event.currentTarget.setPointerCapture(event.pointerId);
            hands.press(event.pointerId, control);
          }}
          onLostPointerCapture={(event) => hands.release(event.pointerId)}
          onContextMenu={(event) => event.preventDefault()}
        >
          {label}
        </button>
      ))}
    </div>
  );
}
