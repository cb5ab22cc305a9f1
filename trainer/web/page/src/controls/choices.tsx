// The start form. Its values are the station's, from the topic `next`.
import type { AvailableChoices } from "../../messages.generated";
import { TEST } from "../question/test";
import { ChosenScenario } from "../scenarios/chosen";
import { SCENARIO } from "../scenarios/mode";
import { type Station, useView } from "../station/station";
import type { Choices } from "../station/view";
import { OWN_PROGRAMMES, offered as ownOffered } from "../training/own";
import {
  asChange,
  asMode,
  asProgramme,
  drillOf,
  type Fields,
  fieldsFor,
  including,
  LABELS,
  labelled,
  type Option,
  programmeOf,
  workoutOf,
} from "./fields";
import { Load } from "./load";

const PROGRAMME = "programme:";

export function SessionChoices({ station }: { station: Station }) {
  const next = useView(station, "next");
  const changes = useView(station, "changesOnTheirWay");
  const offer = useView(station, "status")?.offer;
  if (!next) return null;
  const settings: Choices = { ...next.settings, ...changes };
  const drill = drillOf(settings, offer);
  const choose = (change: Choices) => station.commands.choose(change);
  return (
    <div class="choices">
      <Mode settings={settings} offer={offer} own={ownOffered(next.today)} choose={choose} />
      {Object.entries(fieldsFor(settings, { ...next.chosen, ...changes }, offer, !!next.today?.fixture)).map(
        ([name, offered]) => {
          const value = settings[name as keyof Fields] ?? offered[0]?.[0];
          const options = including(value, offered);
          return (
            <label key={name}>
              {LABELS[name] ?? name}
              <select
                name={name}
                value={String(value)}
                onChange={({ currentTarget }) =>
                  choose(asChange(name, options[currentTarget.selectedIndex]?.[0]))
                }
              >
                <Options options={options} />
              </select>
            </label>
          );
        },
      )}
      {drill && (
        <p class="chosen-brief">
          <b>{drill.title}</b> {drill.brief}
        </p>
      )}
      {next.settings.scenario && settings.mode === SCENARIO && !programmeOf(settings) && (
        <ChosenScenario station={station} scenario={next.settings.scenario} />
      )}
      {settings.mode === TEST && !programmeOf(settings) && (
        <p class="chosen-brief">
          <b>The reading test</b> Look around before the ball comes, then say what was there. Its length,
          level and light load are always the same, so that scores can be compared.
        </p>
      )}
      {workoutOf(next.settings) &&
        !(`${next.settings.programme}` in OWN_PROGRAMMES) &&
        next.settings.minutes &&
        !next.problem && <p>The workout takes {Math.round(next.settings.minutes)} minutes.</p>}
      <Load station={station} next={next} />
      {next.problem && <p class="refusal">{next.problem}</p>}
    </div>
  );
}

interface Props {
  settings: Choices;
  offer?: AvailableChoices;
  own: string[];
  choose: (change: Choices) => void;
}

/** A programme says what its modes are, so it is chosen in a mode's place. */
function Mode({ settings, offer, own, choose }: Props) {
  const programme = programmeOf(settings);
  const isOwn = `${programme}` in OWN_PROGRAMMES;
  const programmes = including(isOwn ? null : programme, labelled(offer?.programmes));
  const games = labelled(offer?.modes.filter((mode) => !drillOf({ mode }, offer)));
  const groups: Record<string, Option[]> = {
    Yours: Object.entries(OWN_PROGRAMMES)
      .filter(([name]) => own.includes(name) || name === programme)
      .map(([name, label]) => [`${PROGRAMME}${name}`, label]),
    Games: programme || drillOf(settings, offer) ? games : including(settings.mode, games),
    Drills: offer?.drills.map(({ name, title }) => [name, title]) ?? [],
    Programmes: programmes.map(([name, label]) => [`${PROGRAMME}${name}`, label]),
  };
  return (
    <label>
      mode
      <select
        name="mode"
        value={programme ? `${PROGRAMME}${programme}` : (settings.mode ?? "")}
        onChange={({ currentTarget: { value } }) =>
          choose(value.startsWith(PROGRAMME) ? asProgramme(value.slice(PROGRAMME.length)) : asMode(value))
        }
      >
        {Object.entries(groups)
          .filter(([, options]) => options.length > 0)
          .map(([group, options]) => (
            <optgroup key={group} label={group}>
              <Options options={options} />
            </optgroup>
          ))}
      </select>
    </label>
  );
}

function Options({ options }: { options: Option[] }) {
  return options.map(([value, label]) => (
    <option key={String(value)} value={String(value)}>
      {label}
    </option>
  ));
}
