import type { Competitor, DrillHud } from "../../messages.generated";
import { Results } from "../drills/results";
import { type Station, useView } from "../station/station";

const MOST_MARKS = 12;

export function Scoreboard({ station }: { station: Station }) {
  const hud = useView(station, "hud");
  if (hud?.drill) return <DrillBoard drill={hud.drill} />;
  if (!hud?.scoreboard) return null;
  const { home, away, clock } = hud.scoreboard;
  return (
    <div class="panel scoreboard">
      <Team side="home" {...home} />
      <strong>
        {home.points} – {away.points}
      </strong>
      <Team side="away" {...away} />
      <span role="timer">{clock}</span>
    </div>
  );
}

function Team({ side, name, you, short, colours }: Competitor & { side: string }) {
  return (
    <span
      class={`team ${side}`}
      style={colours ? { background: `#${colours[0]}`, color: `#${colours[1]}` } : {}}
    >
      {you ? "You" : short && <abbr title={name}>{short}</abbr>}
      <span class="in-full">{you ? `, ${you}` : !short && name}</span>
    </span>
  );
}

function DrillBoard({ drill }: { drill: DrillHud }) {
  return (
    <div class="panel scoreboard drill-board">
      <p>
        <b>{drill.title}</b>
        <span>{drill.rep_line}</span>
      </p>
      <Results drill={drill} most={MOST_MARKS} />
      <small>{drill.tally}</small>
    </div>
  );
}
