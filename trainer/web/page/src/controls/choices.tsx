import type { Offer } from "../../messages.generated";
import { type Station, useView } from "../station/station";
import type { Choices } from "../station/view";
import {
  drillOf,
  fieldsFor,
  labelled,
  type Option,
  onShow,
  programmeOf,
  toBePlayed,
  withMode,
} from "./fields";

const UNCHOSEN = "Station's setting";
const PROGRAMME = "programme:";

interface Props {
  choices: Choices;
  offer?: Offer;
  onChange: (choices: Choices) => void;
}

export function SessionChoices({ station }: { station: Station }) {
  const choices = useView(station, "choices");
  const offer = useView(station, "status")?.offer;
  const fieldsOf = (chosen: Choices) => fieldsFor(toBePlayed(chosen, offer), offer);
  const onChange = (chosen: Choices) => station.choose(onShow(chosen, fieldsOf(chosen)));
  const drill = drillOf(toBePlayed(choices, offer), offer);
  return (
    <div class="choices">
      <Mode choices={choices} offer={offer} onChange={onChange} />
      {Object.entries(fieldsOf(choices)).map(([name, options]) => (
        <label key={name}>
          {name}
          <select
            name={name}
            value={String(choices[name as keyof Choices] ?? "")}
            onChange={({ currentTarget }) =>
              onChange({ ...choices, [name]: options[currentTarget.selectedIndex - 1]?.[0] ?? null })
            }
          >
            <option value="">{UNCHOSEN}</option>
            <Options options={options} />
          </select>
        </label>
      ))}
      {drill && (
        <p class="chosen-brief">
          <b>{drill.title}</b> {drill.brief}
        </p>
      )}
    </div>
  );
}

/** A programme says what its modes are, so it is chosen in a mode's place. */
function Mode({ choices, offer, onChange }: Props) {
  const programme = programmeOf(choices);
  const groups: Record<string, Option[]> = {
    Games: labelled(offer?.modes.filter((mode) => !drillOf({ mode }, offer))),
    Drills: offer?.drills.map(({ name, title }) => [name, title]) ?? [],
    Programmes: labelled(offer?.programmes).map(([name, label]) => [`${PROGRAMME}${name}`, label]),
  };
  const own = toBePlayed({}, offer);
  const ownValue = programmeOf(own) ? `${PROGRAMME}${own.programme}` : own.mode;
  const ownLabel = Object.values(groups)
    .flat()
    .find(([value]) => value === ownValue)?.[1];
  function pick(value: string): Choices {
    if (value.startsWith(PROGRAMME))
      return { ...choices, mode: null, programme: value.slice(PROGRAMME.length) };
    return value ? withMode(choices, value, offer) : { ...choices, mode: null, programme: null };
  }
  return (
    <label>
      mode
      <select
        name="mode"
        value={programme ? `${PROGRAMME}${programme}` : (choices.mode ?? "")}
        onChange={({ currentTarget }) => onChange(pick(currentTarget.value))}
      >
        <option value="">{ownLabel ? `${ownLabel} (as set)` : UNCHOSEN}</option>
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
