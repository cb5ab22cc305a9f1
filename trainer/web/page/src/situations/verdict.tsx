import type { Answer } from "../../messages.generated";
import { capitalised } from "../words";
import { type Asked, MARKS } from "./asked";

/** The last grade and its reason, which stay until the next choices come. */
export function Verdict({ asked }: { asked?: Asked }) {
  return (
    <div class="verdict" role="status" data-grade={asked?.answer?.grade}>
      {asked?.answer && <Graded answer={asked.answer} wasTapped={!!asked.tapped} />}
      {asked && !asked.answer && <strong>{asked.tapped ?? "Choose!"}</strong>}
      {!asked && <p>You are the ringed player, attacking up the screen. Choose as the ball comes to you.</p>}
    </div>
  );
}

function Graded({ answer, wasTapped }: { answer: Answer; wasTapped: boolean }) {
  const { grade, grades, reason, took_s } = answer;
  const best = Object.keys(grades).find((word) => grades[word] === "best");
  return (
    <>
      <p>
        <strong>
          {grade === "missed" ? (wasTapped ? "Too late" : "Missed") : `${MARKS[grade]} ${capitalised(grade)}`}
        </strong>
        {grade !== "best" && best && <b>{best} was best</b>}
        {took_s !== null && <small>{took_s.toFixed(2)} s</small>}
      </p>
      <p>{reason}</p>
    </>
  );
}
