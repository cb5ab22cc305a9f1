import type { ComponentChildren } from "preact";
import type { SituationsSummary } from "../../messages.generated";
import { Figure } from "../figure";
import { whyNotStored } from "../screen/bot";
import { type Station, useView } from "../station/station";
import { capitalised } from "../words";
import { MARKS } from "./asked";
import { SPEEDS_S } from "./mode";

export const GRADES = ["best", "good", "bad", "missed"] as const;
const ENOUGH_TO_ADVISE = 5;
const READY_FOR_FASTER = 0.8;
const RUSHED = 0.3;

export const answered = (summary: SituationsSummary) =>
  GRADES.reduce((sum, grade) => sum + summary[grade], 0);

/** How a finished session of Situations went. */
export function Summary({ station }: { station: Station }) {
  const session = useView(station, "session");
  const summary = session?.situations;
  if (session?.phase !== "finished" || !summary) return null;
  return (
    <Grades summary={summary} speed={session.settings?.speed}>
      {!session.recorded && <small>{whyNotStored(session)}</small>}
    </Grades>
  );
}

type Props = { summary: SituationsSummary; speed?: number | null; children?: ComponentChildren };

export function Grades({ summary, speed, children }: Props) {
  const total = answered(summary);
  return (
    <section class="card situations-summary" aria-label="Summary">
      <h2>
        <small>Situations{speed && ` at speed ${speed}`}</small>
        {total ? `${summary.best + summary.good} of ${total} best or good` : "The ball did not come to you"}
      </h2>
      <ul>
        {GRADES.map((grade) => (
          <li key={grade} data-grade={grade}>
            <span>{MARKS[grade]}</span> {capitalised(grade)}
            <progress max={total || 1} value={summary[grade]} aria-hidden="true" />
            <b>{summary[grade]}</b>
          </li>
        ))}
      </ul>
      <dl>
        <Figure name="Longest streak" value={summary.longest_streak} />
        <Figure name="Median answer" unit="s" value={summary.answer_s} digits={2} />
      </dl>
      {speed && total >= ENOUGH_TO_ADVISE && <p>{advice(summary, total, speed)}</p>}
      {children}
    </section>
  );
}

function advice({ best, good, missed }: SituationsSummary, total: number, speed: number): string {
  if (missed / total >= RUSHED && speed > 1) return `Time ran out often. Try speed ${speed - 1}.`;
  if ((best + good) / total >= READY_FOR_FASTER && speed < SPEEDS_S.length)
    return `You are ready for speed ${speed + 1}.`;
  return "Read the pitch before the ball comes: who is free, and who is closing you down?";
}
