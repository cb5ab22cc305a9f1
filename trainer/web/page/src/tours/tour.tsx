// Following the tour that is on show, from stop to stop.
import type { Note } from "../../messages.generated";
import { TICKS_PER_S } from "../review/frame_cache";
import { clock } from "../review/moments";
import type { OpenGame } from "../review/open_game";
import { StopCard, titleOf } from "./stop_card";
import { TourChoice } from "./tour_choice";

const LONGEST_WALK_TICKS = 8 * TICKS_PER_S; // to a stop that is further off, the tour skips ahead

export function Tour({ openGame }: { openGame: OpenGame }) {
  const { playhead, noteEditor, tours } = openGame;
  const tick = Math.round(playhead.tick);
  const stops = tours.shown === null ? [] : tours.stops;
  const here = stops.find((stop) => stop.tick === tick);
  const previous = stops.filter((stop) => stop.tick < tick).at(-1);
  const next = stops.find((stop) => stop.tick > tick);
  const heading = stops.find((stop) => stop.tick === playhead.playingTo && stop !== here);
  // A stop that is being edited stays open, wherever the picture goes.
  const open = stops.filter((stop) => stop === here || tours.draftOf(stop));

  function walkTo(stop: Note, from: number): void {
    noteEditor.choose(stop);
    playhead.showSim(undefined);
    playhead.playTo(stop.tick, Math.max(from, stop.tick - LONGEST_WALK_TICKS));
  }
  function onward(): void {
    if (heading) walkTo(heading, heading.tick);
    else if (next) walkTo(next, tick);
    else start();
  }
  function start(): void {
    const [first] = tours.stops;
    if (first) walkTo(first, 0);
  }

  return (
    <section class="card" aria-label="Guided tour">
      {stops.length > 0 && (
        <>
          <div class="real-row">
            <button
              type="button"
              disabled={!previous}
              onClick={() => previous && walkTo(previous, previous.tick)}
            >
              Previous stop
            </button>
            <button type="button" class="primary" onClick={onward}>
              {heading ? "Skip to the stop" : next ? "Next stop" : "Start again"}
            </button>
          </div>
          <div class="tour-now" aria-live="polite">
            {open.map((stop) => (
              <StopCard
                key={stop.id}
                openGame={openGame}
                note={stop}
                place={`${stops.indexOf(stop) + 1} of ${stops.length}`}
              />
            ))}
            {open.length === 0 && (
              <small>{next ? `The next stop is at ${clock(next.tick)}.` : "That was the last stop."}</small>
            )}
          </div>
        </>
      )}
      {stops.length > 1 && (
        <details class="tour-list">
          <summary>All {stops.length} stops</summary>
          {stops.map((stop) => (
            <button
              key={stop.id}
              type="button"
              aria-current={stop === here}
              onClick={() => walkTo(stop, stop.tick)}
            >
              <small>{clock(stop.tick)}</small> {titleOf(stop)}
            </button>
          ))}
        </details>
      )}
      <TourChoice key="choice" openGame={openGame} onBuilt={start} />
    </section>
  );
}
