import type { CueName, FormatName, LevelName, PositionName, StyleName } from "../../messages.generated";
import { SITUATIONS, SPEEDS_S } from "../situations/mode";
import { type Choices, type Station, useView } from "../station/station";
import { capitalised } from "../words";

const UNCHOSEN = "Station's setting";
const OPTIONS: {
  format: Record<FormatName, string>;
  level: Record<LevelName, string>;
  opponent: Record<StyleName, string>;
  position: Record<PositionName, string>;
  cues: Record<CueName, string>;
} = {
  format: { "8v8": "8v8", "11v11": "11v11" },
  level: { recreational: "Recreational", amateur: "Amateur", "semi-pro": "Semi-pro", pro: "Pro" },
  opponent: { balanced: "Balanced", possession: "Possession", direct: "Direct", press: "Press" },
  position: {
    "left-back": "Left back",
    "centre-back": "Centre back",
    "right-back": "Right back",
    "holding-mid": "Holding midfield",
    "centre-mid": "Centre midfield",
    "left-wing": "Left wing",
    striker: "Striker",
    "right-wing": "Right wing",
  },
  cues: { fading: "Fade as I improve", always: "Always", off: "Off" },
};

const SPEEDS = Object.fromEntries(
  SPEEDS_S.map((seconds, index) => [index + 1, `${index + 1}: ${seconds} s`]),
);

interface Props {
  station: Station;
  choices: Choices;
  onChange: (choices: Choices) => void;
}

export function SessionChoices({ station, choices, onChange }: Props) {
  const offer = useView(station, "status")?.offer;
  const labelled = (names: string[]) => Object.fromEntries(names.map((name) => [name, capitalised(name)]));
  const lastMode = useView(station, "session")?.mode;
  const optionsFor = (mode?: string | null): Partial<Record<keyof Choices, Record<string, string>>> => ({
    mode: labelled(offer?.modes ?? []),
    ...((mode ?? lastMode) === SITUATIONS
      ? { speed: SPEEDS, level: OPTIONS.level, position: OPTIONS.position }
      : { workout: labelled(["none", ...(offer?.workouts ?? [])]), ...OPTIONS }),
  });
  const options = optionsFor(choices.mode);

  /** A choice that the mode hides is dropped, so that only what is on show is sent. */
  function pick(choice: keyof Choices, value: string): void {
    const picked = { ...choices, [choice]: (choice === "speed" ? Number(value) : value) || null };
    const onShow = ["rider", ...Object.keys(optionsFor(picked.mode))];
    onChange(Object.fromEntries(Object.entries(picked).filter(([name]) => onShow.includes(name))));
  }

  return (
    <div class="choices">
      <label>
        rider
        <input
          name="rider"
          list="riders"
          maxLength={60}
          autocomplete="off"
          placeholder={UNCHOSEN}
          defaultValue={choices.rider ?? ""}
          onFocus={() => onChange({ rider: null, ...choices })} // so that the pedals wait for the name
          onInput={(event) => onChange({ ...choices, rider: event.currentTarget.value.trim() || null })}
        />
      </label>
      <datalist id="riders">
        {["guest", ...(offer?.riders ?? [])].map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      {(Object.keys(options) as (keyof typeof options)[]).map((choice) => (
        <label key={choice}>
          {choice}
          <select
            name={choice}
            value={choices[choice] ?? ""}
            onChange={(event) => pick(choice, event.currentTarget.value)}
          >
            <option value="">{UNCHOSEN}</option>
            {Object.entries(options[choice] ?? {}).map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
        </label>
      ))}
    </div>
  );
}
