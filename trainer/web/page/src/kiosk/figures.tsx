import type { Ratings, WallMeters, WallStation } from "../../messages.generated";
import { HABITS } from "../report/habits";
import { minutesAndSeconds } from "../words";

const LOW = 0.2;

export function Meters({ meters }: { meters?: WallMeters }) {
  const tank = meters?.tank;
  return (
    <div class="wall-meters">
      <p class="wall-watts">
        <strong>{meters?.power_w ?? "–"}</strong> W
      </p>
      <label class={tank !== undefined && tank < LOW ? "wall-tank low" : "wall-tank"}>
        Tank <b>{tank === undefined ? "–" : `${Math.round(tank * 100)}%`}</b>
        <progress value={tank ?? 0} />
      </label>
    </div>
  );
}

export function Score({ station: { score, clock_s, team } }: { station: WallStation }) {
  return (
    <p class="wall-score">
      <b class={team === "home" ? "home riders" : "home"} title="Home">
        {score.home}
      </b>
      <b class={team === "away" ? "away riders" : "away"} title="Away">
        {score.away}
      </b>
      <span role="timer">{minutesAndSeconds(clock_s)}</span>
    </p>
  );
}

function measured({ habits }: Ratings): { name: string; score: number }[] {
  return habits.flatMap(({ id, score }) => (score === null ? [] : [{ name: HABITS[id].name, score }]));
}

/** Picture and Choice, and then the habits. */
export function Rated({ ratings }: { ratings: Ratings }) {
  const { picture, choice } = ratings.reading;
  const reading = Object.entries({ Picture: picture, Choice: choice });
  const isRead = reading.some(([, { score }]) => score !== null);
  const habits = measured(ratings);
  if (!isRead && !habits.length) return <p class="wall-quiet">Too little play to rate</p>;
  return (
    <ul class="wall-habits" aria-label="Ratings">
      {isRead &&
        reading.map(([name, { score, low, high }]) => (
          <li key={name} class="wall-reading">
            <span>{name}</span> <b>{score ?? "–"}</b> {low !== null && <small>{`${low}–${high}`}</small>}
          </li>
        ))}
      {habits.map(({ name, score }) => (
        <li key={name}>
          <span>{name}</span> <b>{score}</b>
          {!isRead && <progress max={100} value={score} aria-label={name} />}
        </li>
      ))}
    </ul>
  );
}
