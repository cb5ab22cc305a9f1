import type { Viewing } from "../review/viewing";
import { PlayOn } from "./play_on";
import { Tour } from "./tour";

export function RealPlay({ viewing }: { viewing: Viewing }) {
  return (
    <div class="real-play">
      <Tour viewing={viewing} />
      <PlayOn viewing={viewing} />
      {viewing.game.about.origin === "tracked" && (
        <small>
          Tracking shows only where everyone was. Which way they face, and who has the ball, are worked out
          from that; where they looked and how high the ball went are unknown.
        </small>
      )}
    </div>
  );
}
