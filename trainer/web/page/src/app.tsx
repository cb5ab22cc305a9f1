import { Controls } from "./controls/controls";
import { Ratings } from "./report/ratings";
import { Effort } from "./screen/effort";
import { Match } from "./screen/match";
import { Scoreboard } from "./screen/scoreboard";
import { Devices, Trouble } from "./screen/trouble";
import { Workout } from "./screen/workout";
import { type Station, useView } from "./station/station";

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
