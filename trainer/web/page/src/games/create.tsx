import { useEffect, useRef } from "preact/hooks";
import type { Wanted } from "../../messages.generated";
import { capitalised } from "../words";
import { createGame } from "./api";
import { Problem, useWork } from "./work";

const MAX_SEED = 0xffff_ffff;
const MAX_MINUTES = 180;
const OPTIONS = {
  format: ["11v11", "8v8"],
  level: ["pro", "semi-pro", "amateur", "recreational"],
  opponent: ["balanced", "possession", "direct", "press"],
  position: [
    "centre-mid",
    "holding-mid",
    "left-wing",
    "right-wing",
    "striker",
    "left-back",
    "centre-back",
    "right-back",
  ],
} satisfies { [Choice in keyof Wanted]: Wanted[Choice][] };

export function Create() {
  const work = useWork();
  const shown = useRef(true);
  useEffect(
    () => () => {
      shown.current = false;
    },
    [],
  );
  async function create(form: HTMLFormElement) {
    const { seed, minutes, ...chosen } = Object.fromEntries(new FormData(form));
    const entry = await createGame({ ...chosen, seed: seed ? Number(seed) : null, minutes: Number(minutes) });
    if (shown.current) location.hash = `#/games/${entry.id}`; // someone who has moved on stays there
  }
  return (
    <form
      class="card"
      aria-label="New game"
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        work.run(() => create(form));
      }}
    >
      <h2>Let the AI play a game</h2>
      <div class="fields">
        {Object.entries(OPTIONS).map(([choice, values]) => (
          <label key={choice}>
            {capitalised(choice)}
            <select name={choice}>
              {values.map((value) => (
                <option key={value} value={value}>
                  {capitalised(value)}
                </option>
              ))}
            </select>
          </label>
        ))}
        <label>
          Minutes
          <input
            name="minutes"
            type="number"
            min={0.1}
            max={MAX_MINUTES}
            step="any"
            defaultValue="2"
            required
          />
        </label>
        <label>
          Seed
          <input name="seed" type="number" inputMode="numeric" min={0} max={MAX_SEED} placeholder="Any" />
        </label>
      </div>
      <button type="submit" class="primary" disabled={work.isBusy}>
        {work.isBusy ? "Playing it out…" : "Create"}
      </button>
      <Problem text={work.problem} />
    </form>
  );
}
