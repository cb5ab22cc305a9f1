import { useState } from "preact/hooks";
import type { Training } from "../../messages.generated";
import { useRefreshed } from "../rider/use_refreshed";
import { linkTo, STATION_LINK } from "../route";
import type { Station } from "../station/station";
import { endPlan, getTraining } from "./api";
import { AskFirst } from "./ask_first";
import { Weeks } from "./calendar";
import { PlanForm } from "./plan_form";
import { TrainingSheet } from "./tabs";

export function PlanPage({ station }: { station: Station }) {
  const { value: training, problem, after } = useRefreshed(station, getTraining);
  const [form, openForm] = useState<"new" | "change">();
  const close = () => openForm(undefined);
  const calendar = training?.calendar;
  return (
    <TrainingSheet station={station} tab="plan" problem={problem}>
      {training && (form || !calendar) && (
        <PlanForm
          station={station}
          training={training}
          isNew={form !== "change"}
          save={(work) => after(work).then(close)}
          cancel={calendar ? close : undefined}
        />
      )}
      {training && calendar && !form && (
        <>
          <Today training={training} />
          <Weeks calendar={calendar} today={training.day} />
          {calendar.is_over ? (
            <button type="button" class="primary" onClick={() => openForm("new")}>
              Make another plan
            </button>
          ) : (
            <button type="button" onClick={() => openForm("change")}>
              Change my days
            </button>
          )}
          <AskFirst
            label="End the plan"
            warning="Your rides and your season stay."
            act={() => after(endPlan())}
          />
        </>
      )}
    </TrainingSheet>
  );
}

function Today({ training: { today, calendar } }: { training: Training }) {
  if (!today) return null;
  return (
    <section class="card stack" aria-label="Today">
      <h2>{today.ride ? `Today: ${today.title}` : today.title}</h2>
      <p>{today.why}</p>
      {calendar?.note && <small>{calendar.note}</small>}
      {today.ride && (
        <a class="button primary" href={STATION_LINK}>
          Go to the ride
        </a>
      )}
      {today.is_over && (
        <a class="button" href={linkTo("progress")}>
          See my progress
        </a>
      )}
    </section>
  );
}
