// Which fields the start form shows for what is to be played, and what each offers.
import type { AvailableChoices } from "../../messages.generated";
import { OPTIONS } from "../options";
import { TEST } from "../question/test";
import { SCENARIO } from "../scenarios/mode";
import { SITUATIONS, SPEEDS_S } from "../situations/mode";
import type { Choices } from "../station/view";
import { LEAGUE_MATCH, OWN_PROGRAMMES } from "../training/own";
import { capitalised } from "../words";

export const NONE = "none";
export const OUTRIDER = "outrider";
const REPS = [4, 6, 8, 10, 12, 16, 20, 30];
const MINUTES = [1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 35, 40, 45, 50, 60, 70, 80, 90, 120, 150, 180];
const LEAGUE_MINUTES = MINUTES.filter((minutes) => minutes >= 5);

type Value = string | number | boolean;
export type Option = [value: Value, label: string];
export type Fields = Partial<Record<Exclude<keyof Choices, "scenario">, Option[]>>;

export const LABELS: Record<string, string> = {
  minutes: "Length",
  formation: "Formation",
  opponent_formation: "Their formation",
};
export const OFFSIDE: Option[] = [
  [true, "On"],
  [false, "Off"],
];

const named = (name: string | undefined | null) => (name && name.toLowerCase() !== NONE ? name : undefined);
export const labelled = (names: string[] = []): Option[] => names.map((name) => [name, capitalised(name)]);
export const programmeOf = ({ programme }: Choices) => named(programme);
export const workoutOf = ({ workout }: Choices) => named(workout);
export const drillOf = (settings: Choices, offer?: AvailableChoices) =>
  programmeOf(settings) ? undefined : offer?.drills.find(({ name }) => name === settings.mode);
/** A programme would take the mode's place. */
export const asMode = (mode: string): Choices => ({ mode, programme: NONE });
/** A length or reps left over from another mode would replace the programme's own. */
export const asProgramme = (programme: string): Choices => ({
  programme,
  mode: null,
  scenario: null,
  minutes: null,
  reps: null,
});

/** With none of these chosen, the station offers the rider's ride of the day. */
export const LEFT_OPEN: Choices = {
  mode: null,
  programme: null,
  workout: null,
  scenario: null,
  minutes: null,
  intensity: null,
};

/** One format's formations are not another's. */
export const asChange = (name: string, value?: Value): Choices => ({
  [name]: value,
  ...(name === "format" && { formation: null, opponent_formation: null }),
});

export function fieldsFor(
  settings: Choices,
  chosen: Choices,
  offer?: AvailableChoices,
  hasFixture = false,
): Fields {
  const listed = (...names: (keyof typeof OPTIONS)[]): Fields =>
    Object.fromEntries(names.map((name) => [name, Object.entries(OPTIONS[name])]));
  const adapt: Option[] = [
    [true, "To about 70% won"],
    [false, "Keep the level"],
  ];
  const questions: Option[] = [
    [true, "Now and then"],
    [false, "Off"],
  ];
  const formation = (offer?.formations[settings.format ?? ""] ?? []).map((name): Option => [name, name]);
  const setUp = { ...listed("format"), formation, opponent_formation: formation, offside: OFFSIDE };
  const workout = labelled([NONE, ...(offer?.workouts ?? [])]);
  // A workout is never out of sight, even in a mode that does not offer one. It sets the length.
  const anyWorkout = workoutOf(settings) && { workout };
  const length = anyWorkout || { minutes: numbers(MINUTES, settings.minutes, " min") };
  const reps = { reps: numbers(REPS, settings.reps) };
  // The plan and the league set the rest.
  if ((programmeOf(settings) ?? "") in OWN_PROGRAMMES)
    return {
      ...(settings.programme === LEAGUE_MATCH && {
        minutes: numbers(LEAGUE_MINUTES, settings.minutes, " min"),
        ...listed("legs"),
      }),
      ...(!hasFixture && listed("level")),
      ...listed("position", "cues"),
      questions,
    };
  if (programmeOf(settings))
    return {
      // Its parts have lengths and reps of their own, unless one has been chosen for them all.
      ...(anyWorkout || (chosen.minutes && length)),
      ...(chosen.reps && reps),
      ...listed("level", "legs"),
      adapt,
      ...setUp,
      ...listed("opponent", "position", "cues"),
      questions,
    };
  if (drillOf(settings, offer))
    return { ...anyWorkout, ...listed("level", "legs"), ...reps, adapt, ...listed("cues") };
  if (settings.mode === SCENARIO)
    // It goes on until it is stopped, unless reps have been chosen.
    return {
      ...anyWorkout,
      ...listed("level", "legs", "opponent", "cues"),
      ...(chosen.reps && reps),
      questions,
    };
  if (settings.mode === TEST) return { ...anyWorkout };
  if (settings.mode === SITUATIONS) {
    const speed = SPEEDS_S.map((seconds, index): Option => [index + 1, `${index + 1}: ${seconds} s`]);
    return { ...length, speed, ...setUp, ...listed("level", "opponent", "position") };
  }
  return {
    workout,
    ...length,
    // A workout sets the load itself.
    ...(settings.mode === OUTRIDER && !anyWorkout && listed("intensity")),
    ...setUp,
    ...listed("level", "opponent", "position", "cues"),
    questions,
  };
}

/** The station may be set to something that it does not offer, such as a workout from any folder. */
export function including(value: Value | null | undefined, options: Option[]): Option[] {
  const isListed = value == null || options.some(([each]) => each === value);
  return isListed ? options : [...options, [value, String(value)]];
}

export function numbers(usual: number[], present?: number | null, unit = ""): Option[] {
  const all = [...new Set([...usual, ...(present ? [present] : [])])].sort((one, other) => one - other);
  return all.map((each) => [each, `${Number(each.toFixed(2))}${unit}`]);
}
