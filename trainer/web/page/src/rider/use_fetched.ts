import { useEffect, useState } from "preact/hooks";
import { type Station, useView } from "../station/station";

const RETRY_MS = 3000;

/** Asked for again after a failure, when the station comes back, when a session starts or ends, and at a new `attempt`. */
export function useFetched<T>(
  station: Station,
  get: () => Promise<T>,
  attempt = 0,
): { value?: T; problem?: string } {
  const [fetched, setFetched] = useState<{ value?: T; problem?: string }>({});
  const isLive = useView(station, "contact") === "live";
  const session = useView(station, "session");
  useEffect(() => {
    if (!isLive) return;
    let isWanted = true;
    let timer: number | undefined;
    async function ask(): Promise<void> {
      try {
        const value = await get();
        if (isWanted) setFetched({ value });
      } catch (error) {
        if (!isWanted) return;
        setFetched(({ value }) => ({ value, problem: (error as Error).message }));
        timer = setTimeout(ask, RETRY_MS);
      }
    }
    ask();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [get, isLive, session?.phase, attempt]);
  return fetched;
}
