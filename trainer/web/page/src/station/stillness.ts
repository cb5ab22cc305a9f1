// Tells a press that is meant from one left over from the game: it comes after the hands have been still.

/** Sent on the window for the button that starts and pauses, since a gamepad's raise no events of their own. */
export const START_BUTTON = "startbutton";

/** Calls back once nothing has been pressed for so long, unless the returned function is called first. */
export function whenStill(forMs: number, then: () => void): () => void {
  const listening = new AbortController();
  let timer: number | undefined;
  function cancel(): void {
    clearTimeout(timer);
    listening.abort();
  }
  function waitAfresh(): void {
    clearTimeout(timer);
    timer = setTimeout(() => {
      cancel();
      then();
    }, forMs);
  }
  for (const kind of ["pointerdown", "keydown", START_BUTTON])
    addEventListener(kind, waitAfresh, { capture: true, signal: listening.signal });
  waitAfresh();
  return cancel;
}
