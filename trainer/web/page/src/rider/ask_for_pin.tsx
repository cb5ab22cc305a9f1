import { useEffect, useState } from "preact/hooks";
import { linkTo } from "../route";
import type { Station } from "../station/station";
import { getMe } from "./api";
import { useFetched } from "./use_fetched";

const LOOK_AGAIN_MS = 5000; // it may be set from another page

/** For a gym's member, who may have joined before a PIN was needed. */
export function AskForPin({ station }: { station: Station }) {
  const [looks, setLooks] = useState(0);
  const isOpen = useFetched(station, getMe, looks).value?.locked === false;
  useEffect(() => {
    if (!isOpen) return;
    const timer = setTimeout(() => setLooks(looks + 1), LOOK_AGAIN_MS);
    return () => clearTimeout(timer);
  }, [isOpen, looks]);
  return isOpen ? (
    <div class="ask-for-pin">
      <span class="why">You have no PIN, so anyone here can read your history and change your load.</span>
      <a class="button primary" href={linkTo("profile")}>
        Set a PIN
      </a>
    </div>
  ) : null;
}
