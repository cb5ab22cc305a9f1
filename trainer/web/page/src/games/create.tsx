import { useEffect, useRef, useState } from "preact/hooks";
import type { AvailableChoices, GameRequest } from "../../messages.generated";
import { filledIn, SetUpFields } from "../controls/set_up";
import { OPTIONS } from "../options";
import { capitalised } from "../words";
import { createGame } from "./api";
import { Problem, useRequest } from "./use_request";

const MAX_SEED = 0xffff_ffff;
const MAX_MINUTES = 180;
const DEFAULTS = {
  level: "pro",
  opponent: "balanced",
  position: "centre-mid",
} satisfies Partial<GameRequest>;

export function Create({ offer }: { offer?: AvailableChoices }) {
  const work = useRequest();
  const [chosen, choose] = useState(DEFAULTS);
  const shown = useRef(true);
  useEffect(
    () => () => {
      shown.current = false;
    },
    [],
  );
  async function create(form: HTMLFormElement) {
    const { seed, minutes, ...setUp } = filledIn(form);
    const entry = await createGame({
      ...chosen,
      ...setUp,
      seed: seed ? Number(seed) : null,
      minutes: Number(minutes),
    });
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
        <SetUpFields offer={offer} usualFormat="11v11" unchosen="Usual" />
        {(Object.keys(DEFAULTS) as (keyof typeof DEFAULTS)[]).map((choice) => (
          <label key={choice}>
            {capitalised(choice)}
            <select
              value={chosen[choice]}
              onChange={({ currentTarget }) => choose({ ...chosen, [choice]: currentTarget.value })}
            >
              {Object.entries(OPTIONS[choice]).map(([value, label]) => (
                <option key={value} value={value}>
                  {label}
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
