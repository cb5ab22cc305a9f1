// Making a scenario: drag it into shape, play it, and keep it as a file.
import { useEffect, useState } from "preact/hooks";
import type { Scenario } from "../../messages.generated";
import { save } from "../download";
import { Problem, useRequest } from "../games/use_request";
import { hasStatus } from "../requests";
import { useSignal } from "../review/signal";
import { STATION_LINK } from "../route";
import { type Station, useView } from "../station/station";
import { AboutCard, LineUpCard } from "./about_card";
import { checkScenario, newScenario, scenarioFile } from "./api";
import { Board, type Tool } from "./board";
import { type Draft, draftAt } from "./draft";
import { playersOf, type Shirt, TEAMS, withNewPlayer } from "./edits";
import { Play } from "./play";
import { PlayerCard } from "./player_card";

const CHECK_AFTER_MS = 400;
const REFUSED = 400;
const TOOLS: Record<Tool, [label: string, hint: string]> = {
  move: ["Move", "Drag players, arrow ends and the ball. Drop the ball on a player to give it to him."],
  run: ["Draw a run", "Drag from a player to where he runs."],
  pass: ["Draw a pass", "Drag from the passer to a team-mate, or into a space."],
};

export function ScenarioEditor({ station }: { station: Station }) {
  const draft = draftAt(station);
  const settings = useView(station, "next")?.settings;
  const work = useRequest();
  useSignal(draft);
  useEffect(() => {
    if (draft.scenario || !settings?.format) return;
    const { scenario, format } = settings;
    work.run(async () => draft.set(scenario ?? (await newScenario(format))));
  }, [draft, !settings]);
  return (
    <main class="scenario">
      <header>
        <a class="button" href={STATION_LINK}>
          ‹ Match
        </a>
        <h1>Scenario editor</h1>
        <button type="button" disabled={!draft.canUndo} onClick={() => draft.undo()}>
          Undo
        </button>
      </header>
      {draft.scenario ? (
        <Editing station={station} draft={draft} scenario={draft.scenario} />
      ) : (
        <Problem text={work.problem} />
      )}
    </main>
  );
}

function Editing({ station, draft, scenario }: { station: Station; draft: Draft; scenario: Scenario }) {
  const [tool, setTool] = useState<Tool>("move");
  const [picked, select] = useState<Shirt>();
  const selected = picked && playersOf(scenario).has(picked) ? picked : scenario.you;
  const [work, objection] = [useRequest(), useObjection(scenario)];
  const { ball } = scenario;
  useEffect(work.forget, [scenario]);
  useEffect(() => {
    const undo = ({ key, ctrlKey, metaKey, target }: KeyboardEvent) => {
      if (key === "z" && (ctrlKey || metaKey) && !(target instanceof HTMLInputElement)) draft.undo();
    };
    addEventListener("keydown", undo);
    return () => removeEventListener("keydown", undo);
  }, [draft]);

  function open(input: HTMLInputElement): void {
    const file = input.files?.[0];
    input.value = ""; // so that the same file can be chosen again
    if (!file) return;
    const refuse = ({ message }: Error) => Promise.reject(new Error(`${file.name}: ${message}`));
    work.run(async () => draft.set(await checkScenario(file).catch(refuse)));
  }
  return (
    <>
      <Board draft={draft} scenario={scenario} tool={tool} selected={selected} select={select} />
      <div class="scenario-side">
        <fieldset class="scenario-row three" aria-label="What a drag does">
          {Object.entries(TOOLS).map(([name, [label]]) => (
            <button
              key={name}
              type="button"
              aria-pressed={name === tool}
              onClick={() => setTool(name as Tool)}
            >
              {label}
            </button>
          ))}
          <small class="wide">
            {TOOLS[tool][1]} <span class="with-keys">Or Tab to one, and use the arrow keys.</span>
          </small>
        </fieldset>
        <section class="card scenario-row" aria-label="Play it or keep it">
          <Play station={station} label="Play" work={work} get={() => checkScenario(scenario)} />
          <label class="button">
            Open a file
            <input type="file" onChange={({ currentTarget }) => open(currentTarget)} />
          </label>
          <button type="button" onClick={() => work.run(async () => save(await scenarioFile(scenario)))}>
            Download
          </button>
          <Problem text={work.problem ?? objection} />
        </section>
        <PlayerCard draft={draft} scenario={scenario} who={selected} />
        <div class="scenario-row">
          {TEAMS.map((team) => (
            <button
              key={team}
              type="button"
              disabled={
                scenario[team].players.filter(({ keeper }) => !keeper).length + 1 >=
                Number.parseInt(scenario.format, 10)
              }
              onClick={() => {
                const [after, who] = withNewPlayer(scenario, team);
                draft.set(after);
                select(who);
              }}
            >
              Add {team === "home" ? "a home" : "an away"} player
            </button>
          ))}
          {(ball.pass_to || ball.pass_to_m) && (
            <button
              type="button"
              class="wide"
              aria-pressed={!!ball.lofted}
              onClick={() => draft.set({ ...scenario, ball: { ...ball, lofted: !ball.lofted } })}
            >
              Loft the pass
            </button>
          )}
        </div>
        <AboutCard draft={draft} scenario={scenario} />
        <LineUpCard station={station} draft={draft} scenario={scenario} work={work} />
      </div>
    </>
  );
}

/** Why the station would not play it, asked once the hand has come to rest. */
function useObjection(scenario: Scenario): string | undefined {
  const [objection, setObjection] = useState<string>();
  useEffect(() => {
    let isCurrent = true;
    const timer = setTimeout(async () => {
      const said = await checkScenario(scenario).then(
        () => undefined,
        (error) => (hasStatus(error, REFUSED) ? error.message : undefined),
      );
      if (isCurrent) setObjection(said);
    }, CHECK_AFTER_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [scenario]);
  return objection;
}
