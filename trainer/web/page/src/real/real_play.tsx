import { useState } from "preact/hooks";
import { PlayOn, type Staging } from "./play_on";
import { Tour } from "./tour";
import type { Viewer } from "./viewer";

export function RealPlay(lent: Viewer) {
  const [staging, setStaging] = useState<Staging>();
  const viewer: Viewer = {
    ...lent,
    showStaged(frames) {
      lent.showStaged(frames);
      if (!frames) setStaging(undefined);
    },
  };
  return (
    <div class="real-play">
      <Tour viewer={viewer} />
      <PlayOn viewer={viewer} staging={staging} setStaging={setStaging} />
      {viewer.about.origin === "tracked" && (
        <small>
          Tracking shows only where everyone was. Which way they face, and who has the ball, are worked out
          from that; where they looked and how high the ball went are unknown.
        </small>
      )}
    </div>
  );
}
