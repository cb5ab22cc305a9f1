// Which choices the start form shows, for what is to be played.
import type { Offer } from "../../messages.generated";
import { OPTIONS } from "../options";
import { SITUATIONS, SPEEDS_S } from "../situations/mode";
import type { Choices } from "../station/view";
import { capitalised } from "../words";

export const NONE = "none";
const REPS = [4, 6, 8, 10, 12, 16, 20, 30];

export type Option = [value: string | number | boolean, label: string];
export type Fields = Partial<Record<keyof Choices, Option[]>>;

export const labelled = (names: string[] = []): Option[] => names.map((name) => [name, capitalised(name)]);
export const programmeOf = ({ programme }: Choices) =>
  programme && programme !== NONE ? programme : undefined;
export const drillOf = (choices: Choices, offer?: Offer) =>
  programmeOf(choices) ? undefined : offer?.drills.find(({ name }) => name === choices.mode);

/** The station's own mode or programme, where none is chosen. */
export function toBePlayed({ mode, programme }: Choices, offer?: Offer): Choices {
  return { mode: mode ?? offer?.mode, programme: programme ?? offer?.programme };
}

export function fieldsFor(choices: Choices, offer?: Offer): Fields {
  const listed = (...names: (keyof typeof OPTIONS)[]): Fields =>
    Object.fromEntries(names.map((name) => [name, Object.entries(OPTIONS[name])]));
  const adapt: Option[] = [
    [true, "To about 70% won"],
    [false, "Keep the level"],
  ];
  if (programmeOf(choices)) return { ...listed("level", "legs"), adapt, ...listed("position", "cues") };
  if (drillOf(choices, offer))
    return {
      ...listed("level", "legs"),
      reps: REPS.map((reps) => [reps, `${reps}`]),
      adapt,
      ...listed("cues"),
    };
  if (choices.mode === SITUATIONS) {
    const speed = SPEEDS_S.map((seconds, index): Option => [index + 1, `${index + 1}: ${seconds} s`]);
    return { speed, ...listed("level", "position") };
  }
  const workout = labelled([NONE, ...(offer?.workouts ?? [])]);
  return { workout, ...listed("format", "level", "opponent", "position", "cues") };
}

/** A choice that the mode hides is dropped, so that only what is on show is sent. */
export function onShow(choices: Choices, fields: Fields): Choices {
  const shown = ["mode", "programme", ...Object.keys(fields)];
  return Object.fromEntries(Object.entries(choices).filter(([name]) => shown.includes(name)));
}

/** A station's own setting may be a programme, which would take the mode's place. */
export function withMode(choices: Choices, mode: string, offer?: Offer): Choices {
  return { ...choices, mode, programme: offer?.programmes.length ? NONE : null };
}
