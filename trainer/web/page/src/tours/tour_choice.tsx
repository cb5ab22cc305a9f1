// Choosing whose tour to see, and building, hiding or removing it.
import { useState } from "preact/hooks";
import { Problem, useRequest } from "../games/use_request";
import type { OpenGame } from "../review/open_game";
import { PlayerOptions } from "./player_options";

export function TourChoice({ openGame, onBuilt }: { openGame: OpenGame; onBuilt: () => void }) {
  const { noteEditor, tours, game } = openGame;
  const { player, shown, stops } = tours;
  const [removing, askToRemove] = useState<number>();
  const work = useRequest();
  const hasTour = stops.length > 0;
  const drafted = stops.filter((stop) => tours.draftOf(stop));

  async function build(wanted: number): Promise<void> {
    if (drafted.length > 0) throw new Error("Save or cancel the stop that you are editing first.");
    await noteEditor.buildTour(wanted);
    tours.choose(wanted);
    onBuilt();
  }
  async function remove(unwanted: number): Promise<void> {
    await noteEditor.removeTour(unwanted);
    for (const stop of drafted) tours.setDraft(stop, undefined);
    tours.choose(unwanted);
    askToRemove(undefined);
  }
  const button = (label: string, onClick: () => void, look = "") => (
    <button key={label} type="button" class={look} disabled={work.isBusy} onClick={onClick}>
      {label}
    </button>
  );
  const withTours = tours.players;
  const options = (hasOne: boolean) => (
    <PlayerOptions cast={game.about.cast} only={(each) => withTours.includes(each) === hasOne} />
  );

  return (
    <>
      <h2>Guided tour</h2>
      <div class="real-row">
        <select
          aria-label="Whose tour"
          value={player ?? ""}
          onChange={(event) => {
            tours.choose(Number(event.currentTarget.value));
            askToRemove(undefined);
            work.forget();
          }}
        >
          <option value="" disabled>
            Choose a player
          </option>
          {withTours.length > 0 && <optgroup label="With a tour">{options(true)}</optgroup>}
          <optgroup label="No tour yet">{options(false)}</optgroup>
        </select>
        <button
          type="button"
          class={hasTour || player === null ? "" : "primary"}
          disabled={player === null || work.isBusy}
          onClick={() => player !== null && work.run(() => build(player))}
        >
          {work.isBusy && removing !== player ? "Building…" : hasTour ? "Build again" : "Build the tour"}
        </button>
        {hasTour &&
          player !== null &&
          (removing === player
            ? [
                button("Keep the tour", () => askToRemove(undefined)),
                button("Remove it", () => work.run(() => remove(player)), "tour-delete"),
              ]
            : [
                button(shown === null ? "Show tour" : "Hide tour", () =>
                  tours.choose(player, shown !== null),
                ),
                button("Remove tour", () => askToRemove(player)),
              ])}
      </div>
      <Problem text={work.problem} />
      <small>
        {!hasTour
          ? "His key moments, when to check a shoulder, where to stand and what to shout."
          : removing === player
            ? "All its stops go, edited ones too. Other players' tours and your own notes stay."
            : "Building again keeps the stops you edited, and brings back any you deleted."}
      </small>
    </>
  );
}
