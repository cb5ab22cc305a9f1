// A click or a tap on the picture passes there, and the other mouse button lofts it.
import type { InputState } from "./input_state";

const PICTURE_PRESSED = "picturepressed";
const IN_FRONT = "a, button, input, select, .thumbs, .question, .alert, .confirm-bike";
const KICKS = { 0: "pass", 2: "loft" } as const;

interface Pressed {
  kick: "pass" | "loft";
  pitchDeg: number;
}

/** For the picture, which is drawn behind the whole page and so gets no events of its own. */
export function aimByPointer(bearingAtDeg: (x: number, y: number) => number | undefined): () => void {
  function press(event: PointerEvent): void {
    const kick = KICKS[event.button as keyof typeof KICKS];
    const pitchDeg = isOnPicture(event) ? bearingAtDeg(event.clientX, event.clientY) : undefined;
    if (kick && pitchDeg !== undefined)
      dispatchEvent(new CustomEvent<Pressed>(PICTURE_PRESSED, { detail: { kick, pitchDeg } }));
  }
  addEventListener("pointerdown", press);
  return () => removeEventListener("pointerdown", press);
}

/** Plays what is pressed on the picture until the returned function is called. */
export function playByPointer(hands: InputState): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  const kickThere = (event: Event) => {
    const { kick, pitchDeg } = (event as CustomEvent<Pressed>).detail;
    hands.kickTowards(kick, pitchDeg);
  };
  addEventListener(PICTURE_PRESSED, kickThere, { signal });
  addEventListener("contextmenu", (event) => isOnPicture(event) && event.preventDefault(), { signal });
  return () => listening.abort();
}

function isOnPicture({ target }: Event): boolean {
  return target instanceof Element && !target.closest(IN_FRONT);
}
