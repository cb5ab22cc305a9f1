// The format, the formations and offside, in a form that is read when it is submitted.
import { useState } from "preact/hooks";
import type { AvailableChoices, FormatName } from "../../messages.generated";
import { OPTIONS } from "../options";
import { LABELS, OFFSIDE, type Option } from "./fields";

interface Props {
  offer?: AvailableChoices;
  /** Without one, the format too may be left as it is. */
  usualFormat?: FormatName;
  /** What leaving a field alone is called. */
  unchosen: string;
}

export function SetUpFields({ offer, usualFormat, unchosen }: Props) {
  const [format, setFormat] = useState<string>(usualFormat ?? "");
  const formations = (offer?.formations[format] ?? []).map((name): Option => [name, name]);
  const options = (listed: Option[]) =>
    listed.map(([value, label]) => (
      <option key={String(value)} value={String(value)}>
        {label}
      </option>
    ));
  const leftAlone: Option[] = [["", unchosen]];
  return (
    <>
      <label>
        Format
        <select name="format" value={format} onChange={({ currentTarget }) => setFormat(currentTarget.value)}>
          {options([...(usualFormat ? [] : leftAlone), ...Object.entries(OPTIONS.format)])}
        </select>
      </label>
      {["formation", "opponent_formation"].map((name) => (
        // A new key for each format, so that the last one's choice goes.
        <label key={`${format} ${name}`}>
          {LABELS[name]}
          <select name={name}>{options([...leftAlone, ...formations])}</select>
        </label>
      ))}
      <label>
        Offside
        <select name="offside">{options([...leftAlone, ...OFFSIDE])}</select>
      </label>
    </>
  );
}

/** The fields that were not left alone. */
export function filledIn(form: HTMLFormElement): Record<string, unknown> {
  const filled = Object.fromEntries([...new FormData(form)].filter(([, value]) => value));
  return "offside" in filled ? { ...filled, offside: filled.offside === "true" } : filled;
}
