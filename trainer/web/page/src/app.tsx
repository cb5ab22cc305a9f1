import { Controls } from "./controls";
import { Effort } from "./effort";
import { Match } from "./match";
import { Ratings } from "./ratings";
import { Scoreboard } from "./scoreboard";
import { type Station, useView } from "./station";
import { Devices, Trouble } from "./trouble";
import { Workout } from "./workout";

export function App({ station }: { station: Station }) {
  return (
    <main data-contact={useView(station, "contact")}>
      <header>
        <h1>Football trainer</h1>
        <Scoreboard station={station} />
        <Devices station={station} />
      </header>
      <div class="play">
        <Trouble station={station} />
        <Workout station={station} />
        <Match station={station} />
        <Controls station={station} />
      </div>
      <aside>
        <Effort station={station} />
        <Ratings station={station} />
      </aside>
    </main>
  );
}
