import { useEffect, useState } from "preact/hooks";
import { useStoredFlag } from "../screen/use_stored_flag";
import type { Headset } from "./headset";

const CHECK_EVERY_MS = 500;

export function Enter({ headset }: { headset: Headset }) {
  const [hasPassthrough, setHasPassthrough] = useState(false);
  const [hidesRoom, toggleRoom] = useStoredFlag("hides-room");
  const [isLive, setLive] = useState(true);
  const [refusal, setRefusal] = useState<string>();
  useEffect(() => {
    navigator.xr?.isSessionSupported("immersive-ar").then(setHasPassthrough, () => {});
    const timer = setInterval(() => setLive(headset.link.isLive), CHECK_EVERY_MS);
    return () => clearInterval(timer);
  }, [headset]);
  const enter = () =>
    headset
      .enter(hasPassthrough && !hidesRoom)
      .catch((error: Error) => setRefusal(`The browser would not enter VR: ${error.message}`));
  return (
    <>
      <p>Sit on the bike and look over the bars. That will be forward.</p>
      <button type="button" onClick={enter}>
        Enter VR
      </button>
      {hasPassthrough && (
        <label class="choice">
          <input type="checkbox" checked={!hidesRoom} onChange={toggleRoom} />
          Show my real bars and floor
        </label>
      )}
      {refusal && <p role="alert">{refusal}</p>}
      {!isLive && (
        <p role="alert">The station does not answer. Check that it is running, then reload this page.</p>
      )}
      <small>Bookmark this page. Next time it needs no code.</small>
    </>
  );
}
