import { useEffect } from "preact/hooks";

/** Keeps the screen on, since a rider may not touch it for minutes. Browsers offer this only on localhost or HTTPS. */
export function useWakeLock(wanted: boolean): void {
  useEffect(() => {
    if (!wanted || !("wakeLock" in navigator)) return;
    let held: Promise<WakeLockSentinel | undefined> | undefined;
    // Hiding the page drops the lock, and a low battery may refuse it.
    const take = () => {
      if (!document.hidden) held = navigator.wakeLock.request().catch(() => undefined);
    };
    take();
    document.addEventListener("visibilitychange", take);
    return () => {
      document.removeEventListener("visibilitychange", take);
      held?.then((lock) => lock?.release());
    };
  }, [wanted]);
}
