// A scenario's words and laws, and the line-ups to start again from.
import type { FormatName, Scenario } from "../../messages.generated";
import type { useRequest } from "../games/use_request";
import { OPTIONS } from "../options";
import { type Station, useView } from "../station/station";
import { capitalised } from "../words";
import { newScenario } from "./api";
import type { Draft } from "./draft";
import { TEAMS } from "./edits";

const SECONDS = [5, 10, 15, 20, 30, 45, 60];
const OFFSIDE = { "": "By format", true: "On", false: "Off" };

type Props = { draft: Draft; scenario: Scenario };

export function AboutCard({ draft, scenario }: Props) {
  const text = (name: "title" | "brief", label: string, most: number) => (
    <label class="wide">
      {label}
      <input
        value={scenario[name] ?? ""}
        maxLength={most}
        onInput={({ currentTarget }) =>
          draft.set({ ...scenario, [name]: currentTarget.value }, currentTarget)
        }
      />
    </label>
  );
  const seconds = [...new Set([...SECONDS, scenario.seconds])].sort((one, other) => one - other);
  return (
    <section class="card scenario-row" aria-label="About it">
      {text("title", "Title", 60)}
      {text("brief", "What to do (optional)", 100)}
      <Choice
        label="Offside"
        value={String(scenario.offside ?? "")}
        options={Object.entries(OFFSIDE)}
        choose={(value) => draft.set({ ...scenario, offside: value ? value === "true" : undefined })}
      />
      <Choice
        label="An attempt lasts"
        value={String(scenario.seconds)}
        options={seconds.map((each) => [String(each), `Up to ${each} s`])}
        choose={(value) => draft.set({ ...scenario, seconds: Number(value) })}
      />
    </section>
  );
}

type LineUpProps = Props & { station: Station; work: ReturnType<typeof useRequest> };

export function LineUpCard({ station, draft, scenario, work }: LineUpProps) {
  const formations = useView(station, "status")?.offer?.formations[scenario.format] ?? [];
  const chosen = { home: scenario.home.formation ?? undefined, away: scenario.away.formation ?? undefined };
  const layOut = (format: FormatName, wanted = {}) =>
    work.run(async () => {
      const { you, ball, home, away } = await newScenario(format, wanted);
      draft.set({ ...(draft.scenario ?? scenario), format, you, ball, home, away });
    });
  return (
    <section class="card scenario-row three" aria-label="Line-ups">
      <Choice
        label="Format"
        value={scenario.format}
        options={Object.entries(OPTIONS.format)}
        choose={(format) => layOut(format as FormatName)}
      />
      {TEAMS.map((team) => (
        <Choice
          key={team}
          label={`${capitalised(team)} formation`}
          value={chosen[team] ?? formations[0] ?? ""}
          options={formations.map((name) => [name, name])}
          choose={(name) => layOut(scenario.format, { ...chosen, [team]: name })}
        />
      ))}
      <small class="wide">Changing one of these lines both teams up again.</small>
    </section>
  );
}

interface ChoiceProps {
  label: string;
  value: string;
  options: [value: string, words: string][];
  choose(value: string): void;
}

function Choice({ label, value, options, choose }: ChoiceProps) {
  return (
    <label>
      {label}
      <select value={value} onChange={(event) => choose(event.currentTarget.value)}>
        {options.map(([each, words]) => (
          <option key={each} value={each}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
}
