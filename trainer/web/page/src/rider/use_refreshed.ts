import { useEffect, useState } from "preact/hooks";
import type { Station } from "../station/station";
import { useFetched } from "./use_fetched";

const EVERY_MS = 3000;

/** For what changes by itself, or at another station. `after` does some work and then asks again. */
export function useRefreshed<T>(station: Station, get: () => Promise<T>) {
  const [attempt, setAttempt] = useState(0);
  const fetched = useFetched(station, get, attempt);
  const refresh = () => setAttempt((before) => before + 1);
  // From each answer, so that a slow one is not overtaken for ever.
  useEffect(() => {
    const timer = setTimeout(refresh, EVERY_MS);
    return () => clearTimeout(timer);
  }, [fetched]);
  return { ...fetched, after: (work: Promise<unknown>) => work.finally(refresh) };
}
