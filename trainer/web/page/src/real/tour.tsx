import { useEffect, useState } from "preact/hooks";
import type { Member, Note } from "../../messages.generated";
import { makeTour } from "../games/api";
import { Problem, useWork } from "../games/work";
import { TICKS_PER_S } from "../review/film";
import { clock } from "../review/moments";
import { StopCard, titleOf } from "./stop_card";
import type { Viewer } from "./viewer";

const LONGEST_WALK_TICKS = 8 * TICKS_PER_S; // to a stop that is further off, the tour skips ahead
const TEAMS = { home: "Home", away: "Away" };

export function Tour({ viewer }: { viewer: Viewer }) {
  const { id, about, notes, selected } = viewer;
  const [chosen, choose] = useState<number>();
  const player = chosen ?? notes.find((note) => note.stop)?.stop?.player ?? about.cast.you;
  const work = useWork();
  useEffect(() => {
    if (selected !== null) choose(selected);
  }, [selected]);

  const tick = Math.round(viewer.tick);
  const stops = stopsOf(notes, player);
  const here = stops.find((stop) => stop.tick === tick);
  const previous = stops.filter((stop) => stop.tick < tick).at(-1);
  const next = stops.find((stop) => stop.tick > tick);
  const heading = stops.find((stop) => stop.tick === viewer.playingTo && stop !== here);

  function walkTo(stop: Note, from: number): void {
    viewer.showStaged(undefined);
    viewer.playTo(stop.tick, Math.max(from, stop.tick - LONGEST_WALK_TICKS));
  }
  function onward(): void {
    if (heading) walkTo(heading, heading.tick);
    else if (next) walkTo(next, tick);
    else if (stops[0]) walkTo(stops[0], 0);
  }
  async function build(wanted: number): Promise<void> {
    const all = await makeTour(id, wanted);
    choose(wanted);
    viewer.setNotes(all);
    const [first] = stopsOf(all, wanted);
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
            {here ? (
              <StopCard
                key={here.id}
                viewer={viewer}
                note={here}
                place={`${stops.indexOf(here) + 1} of ${stops.length}`}
              />
            ) : (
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
      <h2>Guided tour</h2>
      <div class="real-row">
        <select
          aria-label="Whose tour"
          value={player ?? ""}
          onChange={(event) => {
            choose(Number(event.currentTarget.value));
            work.forget();
          }}
        >
          <option value="" disabled>
            Choose a player
          </option>
          {about.cast.players
            .map((member, index) => ({ member, index }))
            .sort((a, b) => b.member.team.localeCompare(a.member.team) || a.member.number - b.member.number)
            .map(({ member, index }) => (
              <option key={index} value={index}>
                {nameOf(member, index === about.cast.you)}
              </option>
            ))}
        </select>
        <button
          type="button"
          class={stops.length || player === null ? "" : "primary"}
          disabled={player === null || work.isBusy}
          onClick={() => player !== null && work.run(() => build(player))}
        >
          {work.isBusy ? "Building…" : stops.length ? "Build again" : "Build the tour"}
        </button>
      </div>
      <Problem text={work.problem} />
      <small>
        {stops.length
          ? "Building again keeps the stops you edited, and brings back any you deleted."
          : "His key moments, when to check a shoulder, where to stand and what to shout."}
      </small>
    </section>
  );
}

function stopsOf(notes: Note[], player: number | null): Note[] {
  return notes.filter((note) => note.stop?.player === player).sort((a, b) => a.tick - b.tick);
}

function nameOf({ team, number, keeper }: Member, isYou: boolean): string {
  return `${TEAMS[team]} ${number}${isYou ? " (you)" : keeper ? " (keeper)" : ""}`;
}
