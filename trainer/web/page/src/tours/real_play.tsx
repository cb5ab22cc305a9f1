import type { OpenGame } from "../review/open_game";
import { PlayOn } from "./play_on";
import { Tour } from "./tour";

export function RealPlay({ openGame }: { openGame: OpenGame }) {
  return (
    <div class="real-play">
      <Tour openGame={openGame} />
      <PlayOn openGame={openGame} />
      {openGame.game.about.origin === "tracked" && (
        <small>
          Tracking shows only where everyone was. Which way they face, and who has the ball, are worked out
          from that; where they looked and how high the ball went are unknown.
        </small>
      )}
    </div>
  );
}
