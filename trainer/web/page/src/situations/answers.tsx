import { useLayoutEffect } from "preact/hooks";
import { isShortcut } from "../controls/keyboard";
import { type Asked, COLOURS, MARKS } from "./asked";

interface Props {
  asked?: Asked;
  answer: (place: number) => void;
}

/** Three buttons that are always in their places, so that a thumb can wait over them. */
export function Answers({ asked, answer }: Props) {
  useLayoutEffect(() => {
    function press(event: KeyboardEvent): void {
      const digit = /^(?:Digit|Numpad)([1-3])$/.exec(event.code)?.[1];
      if (digit && !(event.repeat || isShortcut(event))) answer(Number(digit) - 1);
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [answer]);

  const state = !asked ? "waiting" : asked.answer ? "graded" : asked.tapped ? "tapped" : "open";
  const taken = asked?.answer ? asked.answer.word : asked?.tapped;
  return (
    <div class="answers" data-state={state}>
      <div class="time-left" aria-hidden="true">
        {asked && <i key={asked.number} style={{ animationDuration: `${asked.seconds}s` }} />}
      </div>
      {COLOURS.map((colour, place) => {
        const word = asked?.options[place]?.word;
        const grade = word && asked?.answer?.grades[word];
        return (
          <button
            key={colour}
            type="button"
            style={{ "--colour": colour, "--letters": Math.max(5, word?.length ?? 0) }}
            aria-label={word ?? `Choice ${place + 1}`}
            aria-pressed={!!word && word === taken}
            aria-disabled={state !== "open" || !word}
            onPointerDown={() => answer(place)}
            // A keyboard or a screen reader clicks with no pointer.
            onClick={({ detail }) => detail === 0 && answer(place)}
            onContextMenu={(event) => event.preventDefault()}
          >
            <span>{grade && MARKS[grade]}</span>
            <b>{word}</b>
            <kbd>{place + 1}</kbd>
          </button>
        );
      })}
    </div>
  );
}
