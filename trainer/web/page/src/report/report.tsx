import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Pitch, Ratings, Report as Written } from "../../messages.generated";
import { Recommended } from "../drills/recommended";
import { type Station, useView } from "../station/station";
import { HabitRow } from "./habit_row";
import { amount, counted, HABITS, type HabitId, reference } from "./habits";
import { Receptions } from "./receptions";

export function Report({ station }: { station: Station }) {
  const session = useView(station, "session");
  const ratings = useView(station, "ratings");
  const report = useView(station, "report");
  if (session?.phase !== "finished" || report?.session !== session.id || !report.pitch) return null;
  if (ratings?.session !== session.id) return null;
  return (
    <CoachsReport
      key={session.id}
      report={report}
      ratings={ratings}
      pitch={report.pitch}
      drill={session.drill?.title}
    >
      {report.drill && <Recommended station={station} drill={report.drill} />}
    </CoachsReport>
  );
}

type Props = {
  report: Written;
  ratings: Ratings;
  pitch: Pitch;
  drill?: string;
  children?: ComponentChildren;
};

export function CoachsReport({ report, ratings, pitch, drill, children }: Props) {
  const [asked, choose] = useState<HabitId>();
  const chosen = asked ?? report.focus ?? "scan_rate";
  const habit = ratings.habits.find(({ id }) => id === chosen);
  const past = report.past.filter((session) => session.look_source === ratings.look_source);
  const unlike = report.past.length - past.length;
  const byButtons = ratings.look_source === "glance_buttons";
  return (
    <section class="report" aria-label="Coach's report">
      <div class="report-parts">
        <Focus report={report} ratings={ratings} drill={drill} />
        {children}
        <section class="card report-habits" aria-label="Habits">
          <h3>
            Seven habits <small>Choose one to see its receptions</small>
          </h3>
          <ul>
            {ratings.habits.map((each) => (
              <HabitRow
                key={each.id}
                habit={each}
                past={past}
                isFocus={each.id === report.focus}
                isChosen={each.id === chosen}
                choose={() => choose(each.id)}
              />
            ))}
          </ul>
          <small>
            The mark on a bar is the reference. A coaching target is our own aim, not what professionals do.{" "}
            {past.length
              ? `Trends run through your last ${counted(past.length, "session")} to this one.`
              : "Trends appear once you have an earlier session under your name."}
            {unlike > 0 &&
              ` They leave out ${counted(unlike, "session")} played ${byButtons ? "in a headset" : "with glance buttons"}.`}
          </small>
        </section>
        {habit && (
          <Receptions key={chosen} habit={habit} report={report} pitch={pitch} wasAskedFor={!!asked} />
        )}
      </div>
    </section>
  );
}

function Focus({ report, ratings, drill }: { report: Written; ratings: Ratings; drill?: string }) {
  const habit = ratings.habits.find(({ id }) => id === report.focus);
  return (
    <div class="card report-focus">
      <div>
        <h2>
          <small>Work on next</small> {habit ? HABITS[habit.id].name : (drill ?? "Get on the ball")}
        </h2>
        {habit?.value != null && (
          <p>
            <b>{amount(habit, habit.value)}</b> · {reference(habit)}
          </p>
        )}
      </div>
      <div>
        <p class="report-tip">{report.tip}</p>
        {ratings.look_source === "glance_buttons" && (
          <p class="note">
            Glance buttons stood in for the head: this rates when you chose to look, not how your head moved.
          </p>
        )}
      </div>
    </div>
  );
}
