// The day's leaderboard, and the coach's last ratings.
import type { WallLeader, WallRatings } from "../../messages.generated";
import { capitalised } from "../words";
import { Rated } from "./figures";
import { useCarousel } from "./use_carousel";

const ROWS = 5;
const MAX_RATINGS = 5;
const BOARDS = { head: "Headsets", glance_buttons: "Screens" };

/** Heads and glance buttons are ranked apart, and take turns. */
function pagesOf(leaders: WallLeader[]) {
  return Object.entries(BOARDS).flatMap(([source, title]) => {
    const board = leaders.filter(({ look_source }) => look_source === source);
    return Array.from({ length: Math.ceil(board.length / ROWS) }, (_, page) => {
      const first = page * ROWS;
      return { title, first, rows: board.slice(first, first + ROWS) };
    });
  });
}

export function Leaderboard({ leaders }: { leaders: WallLeader[] }) {
  const pages = pagesOf(leaders);
  const [index] = useCarousel(pages.length);
  const { title, first, rows } = pages[index] ?? { first: 0, rows: [] };
  return (
    <section class="card wall-board" aria-label="Leaderboard">
      <table>
        <thead>
          <tr>
            <th colSpan={2}>
              <h2>Today's best</h2>
            </th>
            <th>Picture</th>
            <th>Choice</th>
            <th>Rating</th>
            <th>kJ</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ rider, picture, choice, rating, work_kj }, row) => (
            <tr key={rider} class={first + row === 0 && rating ? "leader" : undefined}>
              <td>{first + row + 1}</td>
              <th scope="row">{rider}</th>
              <td>{picture ?? "–"}</td>
              <td>{choice ?? "–"}</td>
              <td>
                <b>{rating ?? "–"}</b>
              </td>
              <td>{work_kj}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {!leaders.length && <p class="wall-quiet">Sign in and ride to lead the day</p>}
      <p class="wall-rule">
        {title && <strong>{title}. </strong>}Ranked by Picture and Choice over all your matches, allowing for
        luck and level
      </p>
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
          <Rated ratings={last.ratings} />
        </>
      ) : (
        <p class="wall-quiet">The coach rates each session as it ends</p>
      )}
    </section>
  );
}
