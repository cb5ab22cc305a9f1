import type { Scenario } from "../../messages.generated";
import type { Station } from "../station/station";
import { edit } from "./draft";

/** On the start form. */
export function ChosenScenario({ station, scenario }: { station: Station; scenario: Scenario }) {
  return (
    <p class="chosen-brief chosen-scenario">
      <span>
        <b>
          <bdi>{scenario.title}</bdi>
        </b>{" "}
        {scenario.format}, as {scenario.you.replace(":", " ")}.
      </span>
      <button type="button" onClick={() => edit(station, scenario)}>
        Edit it, or open another
      </button>
    </p>
  );
}
