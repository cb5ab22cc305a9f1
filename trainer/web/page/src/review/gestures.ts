// Fingers, a pen or a mouse on the picture: one taps or drags, two pinch, and the wheel zooms.
import { apartPx, type Pixel } from "./projection";

const TAP_PX = 10;
const ZOOM_PER_WHEEL_PX = 0.002;

export interface Gestures {
  /** Whether a drag that starts now is a stroke rather than a pan. */
  draws(): boolean;
  tap(at: Pixel): void;
  stroke(from: Pixel, to: Pixel, done: boolean): void;
  dropStroke(): void;
  pan(from: Pixel, to: Pixel): void;
  pinch(from: Pixel, to: Pixel, zoom: number): void;
}

/** Until the returned function is called. */
export function watchGestures(surface: HTMLElement, on: Gestures): () => void {
  const stop = new AbortController();
  const options = { signal: stop.signal, passive: false };
  const fingers = new Map<number, Pixel>();
  let start: Pixel = { x: 0, y: 0 };
  let doing: "tap" | "stroke" | "pan" | "pinch" = "tap";

  function place({ clientX, clientY }: MouseEvent): Pixel {
    const { left, top } = surface.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  function down(event: PointerEvent): void {
    surface.setPointerCapture(event.pointerId);
    start = place(event);
    fingers.set(event.pointerId, start);
    doing = fingers.size > 1 ? "pinch" : event.button > 0 || event.shiftKey ? "pan" : "tap";
    on.dropStroke();
  }

  function move(event: PointerEvent): void {
    const [was, now] = [fingers.get(event.pointerId), place(event)];
    if (!was) return;
    fingers.set(event.pointerId, now);
    if (doing === "tap" && apartPx(start, now) > TAP_PX) doing = on.draws() ? "stroke" : "pan";
    if (doing === "stroke") on.stroke(start, now, false);
    if (doing === "pan") on.pan(was, now);
    const other = [...fingers.values()].find((finger) => finger !== now);
    if (!other) return;
    const middle = ({ x, y }: Pixel) => ({ x: (x + other.x) / 2, y: (y + other.y) / 2 });
    on.pinch(middle(was), middle(now), (apartPx(now, other) + 1) / (apartPx(was, other) + 1));
  }

  function up(event: PointerEvent): void {
    if (!fingers.delete(event.pointerId)) return;
    on.dropStroke();
    if (event.type === "pointercancel") return;
    if (doing === "tap") on.tap(start);
    if (doing === "stroke" && apartPx(start, place(event)) > TAP_PX) on.stroke(start, place(event), true);
  }

  function wheel(event: WheelEvent): void {
    event.preventDefault();
    on.pinch(place(event), place(event), Math.exp(-event.deltaY * ZOOM_PER_WHEEL_PX));
  }

  surface.addEventListener("pointerdown", down, options);
  surface.addEventListener("pointermove", move, options);
  surface.addEventListener("pointerup", up, options);
  surface.addEventListener("pointercancel", up, options);
  surface.addEventListener("wheel", wheel, options);
  surface.addEventListener("contextmenu", (event) => event.preventDefault(), options);
  return () => stop.abort();
}
