import { useEffect, useState } from "preact/hooks";
import type { FormatName, LevelName, PositionName, StyleName } from "../messages.generated";
import { LEGEND, playByKeyboard } from "./keyboard";
import { type Choices, type Station, useView } from "./station";

const OPTIONS: {
  format: Record<FormatName, string>;
  level: Record<LevelName, string>;
  opponent: Record<StyleName, string>;
  position: Record<PositionName, string>;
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
};
const CHOICES = Object.keys(OPTIONS) as (keyof typeof OPTIONS)[];

export function Controls({ station }: { station: Station }) {
  const live = useView(station, "contact") === "live";
  const phase = useView(station, "session")?.phase;
  const [choices, setChoices] = useState<Choices>({});
  const playing = live && phase === "playing";
  useEffect(() => (playing ? playByKeyboard(station) : undefined), [station, playing]);
  return (
    <fieldset class="card controls" disabled={!live} aria-label="Session">
      {phase === "playing" || phase === "paused" ? (
        <>
          <Legend />
          {/* Not where Start was, or a double click would end the match. */}
          <button type="button" onClick={() => station.command("stop")}>
            Stop
          </button>
          <button type="button" class="primary" onClick={() => station.command(playing ? "pause" : "resume")}>
            {phase === "playing" ? "Pause" : "Resume"}
          </button>
        </>
      ) : (
        <>
          <MatchChoices choices={choices} onChange={setChoices} />
          <button type="button" class="primary" onClick={() => station.command("start", choices)}>
            Start
          </button>
        </>
      )}
    </fieldset>
  );
}

function MatchChoices({ choices, onChange }: { choices: Choices; onChange: (choices: Choices) => void }) {
  return (
    <div class="choices">
      {CHOICES.map((choice) => (
        <label key={choice}>
          {choice}
          <select
            name={choice}
            value={choices[choice] ?? ""}
            onChange={(event) => onChange({ ...choices, [choice]: event.currentTarget.value || null })}
          >
            <option value="">Station's setting</option>
            {Object.entries(OPTIONS[choice]).map(([value, label]) => (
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

function Legend() {
  return (
    <ul class="legend" aria-label="Keys">
      {LEGEND.map(([keys, does]) => (
        <li key={does}>
          {keys.map((key) => (
            <kbd key={key}>{key}</kbd>
          ))}{" "}
          {does}
        </li>
      ))}
    </ul>
  );
}
