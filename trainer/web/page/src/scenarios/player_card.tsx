// All that can be done to the chosen player, for fingers and for the keyboard alike.
import type { Scenario } from "../../messages.generated";
import MARKINGS from "../pitch/markings.json";
import type { Draft } from "./draft";
import {
  asYou,
  changed,
  heldBy,
  nameOf,
  passEnd,
  playersOf,
  type Shirt,
  teamOf,
  upfield,
  without,
  withoutPass,
  withRun,
} from "./edits";
import { TopView } from "./top_view";

const RUN_M = 10;
const FACINGS: [number, string][] = [
  [0, "Up the pitch"],
  [45, "Half left"],
  [90, "Left"],
  [135, "Back left"],
  [180, "His own goal"],
  [-135, "Back right"],
  [-90, "Right"],
  [-45, "Half right"],
];

export function PlayerCard({ draft, scenario, who }: { draft: Draft; scenario: Scenario; who: Shirt }) {
  const player = playersOf(scenario).get(who);
  if (!player) return null;
  const { ball, you } = scenario;
  const [x, y] = player.at_m;
  const team = teamOf(who);
  const passer =
    ball.held_by && ball.held_by !== you && teamOf(ball.held_by) === team ? ball.held_by : undefined;
  const ahead = new TopView(MARKINGS[scenario.format], 0, 0).onPitch([x + upfield(team) * RUN_M, y]);
  const facings = FACINGS.map(([deg, word]) => [
    team === "home" ? deg : deg - Math.sign(deg || -1) * 180,
    word,
  ]);
  const facing = player.facing_deg ?? "";
  const action = (label: string, after: Scenario | false | undefined) => (
    <button type="button" disabled={!after} onClick={() => after && draft.set(after)}>
      {label}
    </button>
  );
  return (
    <section class="card" aria-label="The chosen player">
      <h2>
        {nameOf(who)} <small>{who === you ? "You" : player.keeper && "Keeper"}</small>
      </h2>
      <div class="scenario-row">
        {action("Play as him", who !== you && !player.keeper && asYou(scenario, who))}
        {action("Give him the ball", who !== ball.held_by && heldBy(scenario, who))}
        {action(
          player.run_to_m ? "No run" : "Add a run",
          withRun(scenario, who, player.run_to_m ? undefined : ahead),
        )}
        {who === ball.pass_to || (who === ball.held_by && passEnd(scenario))
          ? action("No pass", withoutPass(scenario))
          : action(
              "Pass to him",
              !!passer && passer !== who && { ...scenario, ball: { held_by: passer, pass_to: who } },
            )}
        <select
          aria-label="The way he faces"
          value={facing}
          onChange={({ currentTarget: { value } }) =>
            draft.set(changed(scenario, who, { facing_deg: value ? Number(value) : undefined }))
          }
        >
          <option value="">Faces play</option>
          {facing !== "" && !facings.some(([deg]) => deg === facing) && (
            <option value={facing}>As he faced</option>
          )}
          {facings.map(([deg, word]) => (
            <option key={deg} value={deg}>
              {word}
            </option>
          ))}
        </select>
        {action("Remove him", who !== you && !player.keeper && without(scenario, who))}
      </div>
    </section>
  );
}
