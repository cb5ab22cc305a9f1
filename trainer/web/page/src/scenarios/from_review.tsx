import { Problem, useRequest } from "../games/use_request";
import type { OpenGame } from "../review/open_game";
import type { Station } from "../station/station";
import { PlayerOptions } from "../tours/player_options";
import { scenarioAt } from "./api";
import { edit } from "./draft";
import { Play } from "./play";

interface Props {
  station: Station;
  openGame: OpenGame;
  selected: number | null;
  select(player: number): void;
}

export function PlayFromHere({ station, openGame: { id, game, cast, playhead }, selected, select }: Props) {
  const work = useRequest();
  const player = selected ?? cast.you;
  const get =
    player === null
      ? undefined
      : () => {
          playhead.pause();
          return scenarioAt(id, playhead.tick, player);
        };
  return (
    <section class="card scenario-from" aria-label="Play this moment" aria-busy={work.isBusy}>
      <h2>Play this moment</h2>
      <div class="scenario-row">
        <select
          aria-label="Whom you play"
          value={player ?? ""}
          onChange={(event) => select(Number(event.currentTarget.value))}
        >
          <option value="" disabled>
            Tap a player
          </option>
          <PlayerOptions cast={game.about.cast} />
        </select>
        <button
          type="button"
          disabled={!get || work.isBusy}
          onClick={() => get && work.run(async () => edit(station, await get()))}
        >
          Edit as a scenario
        </button>
        <Play station={station} label="Play from here" work={work} get={get} />
      </div>
      <Problem text={work.problem} />
    </section>
  );
}
