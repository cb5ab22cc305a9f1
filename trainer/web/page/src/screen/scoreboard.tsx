import type { TeamName } from "../../messages.generated";
import { DrillBoard } from "../drills/board";
import { type Station, useView } from "../station/station";
import { capitalised, minutesAndSeconds } from "../words";

export function Scoreboard({ station }: { station: Station }) {
  const frame = useView(station, "frame");
  const session = useView(station, "session");
  if (session?.drill) return <DrillBoard drill={session.drill} />;
  const { score, clock_s } = frame ?? session ?? { score: { home: 0, away: 0 }, clock_s: 0 };
  const you = frame?.players.find((player) => player.id === frame.you);
  const team = (name: TeamName) => (
    <span class={`team ${name}`}>
      {you?.team === name ? (
        <>
          You<span class="in-full">, no. {you.number}</span>
        </>
      ) : (
        <span class="in-full">{capitalised(name)}</span>
      )}
    </span>
  );
  return (
    <div class="panel scoreboard">
      {team("home")}
      <strong>
        {score.home} – {score.away}
      </strong>
      {team("away")}
      <span role="timer">{minutesAndSeconds(clock_s)}</span>
    </div>
  );
}
