import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Pitch, Ratings, Report as Written } from "../../messages.generated";
import { Recommended } from "../drills/recommended";
import { TEST } from "../question/test";
import { type Station, useView } from "../station/station";
import { HabitRow } from "./habit_row";
import { amount, counted, HABITS, type HabitId, isBeyondHabit, reference } from "./habits";
import { Moments } from "./moments";
import { ReadingCard } from "./reading";
import { Receptions } from "./receptions";
import { comparable } from "./trend";

const BEYOND_HABIT =
  "The last four are the share that you got right beyond habit: doing the same every time scores 0%, whatever it is.";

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
      mode={session.mode}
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
  mode?: string | null;
  drill?: string;
  children?: ComponentChildren;
};

export function CoachsReport(props: Props) {
  const { report, ratings, pitch, mode } = props;
  const isTest = mode === TEST;
  return (
    <section class="report" aria-label="Coach's report">
      <div class="report-parts">
        <ReadingCard
          reading={ratings.reading}
          tip={report.reading_tip}
          past={comparable(report.past, ratings.look_source)}
          shown={isTest ? ["picture"] : undefined}
        />
        {report.moments.length > 0 && <Moments moments={report.moments} pitch={pitch} />}
        {!isTest && <Habits {...props} />}
      </div>
    </section>
  );
}

function Habits({ report, ratings, pitch, drill, children }: Props) {
  const [asked, choose] = useState<HabitId>();
  const chosen = asked ?? report.focus ?? "scan_rate";
  const habit = ratings.habits.find(({ id }) => id === chosen);
  const past = comparable(report.past, ratings.look_source);
  const unlike = report.past.length - past.length;
  const isRenewed = ratings.habits.some(({ id, formula }) =>
    past.some(({ habits }) => (habits[id]?.formula ?? formula) !== formula),
  );
  return (
    <>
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
          {ratings.habits.some(isBeyondHabit) && `${BEYOND_HABIT} `}
          The mark on a bar is the reference. A coaching target is our own aim, not what professionals do.{" "}
          {past.length
            ? `Trends run through your last ${counted(past.length, "session")} to this one.`
            : "Trends appear once you have an earlier session like this one under your name."}
          {unlike > 0 &&
            ` They leave out ${counted(unlike, "session")} in another mode, at another level or with another way of looking.`}
          {isRenewed && " A habit that is now measured in a new way starts its trend again."}
        </small>
      </section>
      {habit && <Receptions key={chosen} habit={habit} report={report} pitch={pitch} wasAskedFor={!!asked} />}
    </>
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
