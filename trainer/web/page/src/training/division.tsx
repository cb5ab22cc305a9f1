import { useState } from "preact/hooks";
import { OPTIONS } from "../options";
import { type Station, useView } from "../station/station";
import type { Division } from "./api";

export const divisionIn = (form: FormData) =>
  ({ level: form.get("level"), format: form.get("format") }) as Division;

/** They start as the start form has them. */
export function DivisionFields({ station }: { station: Station }) {
  const usual = useView(station, "next")?.settings;
  const [chosen, choose] = useState<Record<string, string>>({});
  return (
    <fieldset class="plan-days">
      {(["level", "format"] as const).map((name) => (
        <label key={name} data-on>
          {name === "level" ? "Start in" : "Format"}
          <select
            name={name}
            value={chosen[name] ?? usual?.[name] ?? ""}
            onChange={({ currentTarget }) => choose({ ...chosen, [name]: currentTarget.value })}
          >
            {Object.entries(OPTIONS[name]).map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
        </label>
      ))}
    </fieldset>
  );
}
