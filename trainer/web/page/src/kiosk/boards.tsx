// The day's leaderboard, and the coach's last ratings.
import type { WallLeader, WallRatings } from "../../messages.generated";
import { capitalised } from "../words";
import { Habits } from "./figures";
import { useCarousel } from "./use_carousel";

const ROWS = 5;
const MAX_LEADERS = 20;
const MAX_RATINGS = 5;

export function Leaderboard({ leaders }: { leaders: WallLeader[] }) {
  const [page] = useCarousel(Math.ceil(Math.min(leaders.length, MAX_LEADERS) / ROWS));
  const first = page * ROWS;
  return (
    <section class="card wall-board" aria-label="Leaderboard">
      <table>
        <thead>
          <tr>
            <th colSpan={2}>
              <h2>Today's best</h2>
            </th>
            <th>Rating</th>
            <th>kJ</th>
          </tr>
        </thead>
        <tbody>
          {leaders.slice(first, first + ROWS).map(({ rider, rating, work_kj }, row) => (
            <tr key={rider} class={first + row === 0 ? "leader" : undefined}>
              <td>{first + row + 1}</td>
              <th scope="row">{rider}</th>
              <td>
                <b>{rating ?? "–"}</b>
              </td>
              <td>{work_kj}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {!leaders.length && <p class="wall-quiet">Sign in and ride to lead the day</p>}
    </section>
  );
}

export function LastRatings({ newest }: { newest: WallRatings[] }) {
  const [index] = useCarousel(Math.min(newest.length, MAX_RATINGS));
  const last = newest[index];
  return (
    <section class="card wall-board" aria-label="Last ratings">
      <h2>Last ratings</h2>
      {last ? (
        <>
          <p class="wall-who">
            <strong>{last.rider ?? "Guest"}</strong>{" "}
            <span>{last.mode ? `${last.station} · ${capitalised(last.mode)}` : last.station}</span>
          </p>
          <Habits ratings={last.ratings} />
        </>
      ) : (
        <p class="wall-quiet">The coach rates each session as it ends</p>
      )}
    </section>
  );
}
