// A plan's weeks: a bar for each day's load, which opens into a list of its rides.
import type { Calendar, CalendarDay } from "../../messages.generated";
import { weekdayLetter, withWeekday } from "./days";

const OUTCOMES: Record<CalendarDay["outcome"], string> = {
  to_come: "",
  done: "done",
  failed: "too hard",
  missed: "missed",
  own: "outside the plan",
  rest: "",
};

export function Weeks({ calendar: { weeks }, today }: { calendar: Calendar; today: string }) {
  const heaviest = Math.max(1, ...weeks.flatMap(({ days }) => days.map(({ load }) => load)));
  return (
    <section class="card plan-weeks" aria-label="Weeks">
      <div class="plan-week" aria-hidden="true">
        <span />
        {weeks[0]?.days.map(({ day }) => (
          <small key={day}>{weekdayLetter(day)}</small>
        ))}
        <small>Load</small>
      </div>
      {weeks.map(({ days, is_easy }, index) => (
        <details key={days[0]?.day} open={days.some(({ day }) => day === today)}>
          <summary class="plan-week">
            <span>
              Week {index + 1} {is_easy && <small>easier</small>}
            </span>
            {days.map(({ day, outcome, load, is_hard }) => (
              <span key={day} class="plan-day" data-outcome={outcome} data-today={day === today}>
                <i class="load-bar" data-hard={is_hard} style={{ height: `${(100 * load) / heaviest}%` }} />
              </span>
            ))}
            <b>{days.reduce((sum, { load }) => sum + load, 0)}</b>
          </summary>
          <ul>
            {days
              .filter(({ outcome }) => outcome !== "rest")
              .map(({ day, title, minutes, outcome }) => (
                <li key={day} data-outcome={outcome}>
                  <span>{day === today ? "Today" : withWeekday(day)}</span>
                  <span>
                    {title} <small>{OUTCOMES[outcome]}</small>
                  </span>
                  <span>{minutes > 0 && `${minutes} min`}</span>
                </li>
              ))}
          </ul>
        </details>
      ))}
      <small>
        Striped bars are hard days, and pale ones are still to come: they change with what you ride. An hour
        at your FTP is a load of 100.
      </small>
    </section>
  );
}
