import type { StudyClip } from "../../messages.generated";

export type Side = NonNullable<StudyClip["goes"]>;
const SIDES: Side[] = ["left", "right"];

type Props = { goes: Side; guess?: Side; isOpen: boolean; onGuess(side: Side): void };

/** Where the shot will go, for a keeper who faces him. The answer waits until every clip has been guessed. */
export function Guess({ goes, guess, isOpen, onGuess }: Props) {
  if (!isOpen)
    return (
      <p role="status" class="study-guess" data-correct={guess === goes}>
        {guess === goes ? "Yes" : "No"}: to your {goes}.
      </p>
    );
  return (
    <div class="study-guess">
      {SIDES.map((side) => (
        <button key={side} type="button" aria-pressed={guess === side} onClick={() => onGuess(side)}>
          My {side}
        </button>
      ))}
    </div>
  );
}
