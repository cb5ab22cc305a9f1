import { useState } from "preact/hooks";
import type { Training } from "../../messages.generated";
import { LEFT_OPEN, numbers } from "../controls/fields";
import { Problem, useRequest } from "../games/use_request";
import { changeMe, getMe } from "../rider/api";
import { byLabel, Tick, Watts } from "../rider/fields";
import { useFetched } from "../rider/use_fetched";
import type { Station } from "../station/station";
import { changePlan, joinLeague, makePlan } from "./api";
import { WEEKDAYS, weekdayOf } from "./days";
import { DivisionFields, divisionIn } from "./division";

const WEEKS = [4, 5, 6, 7, 8, 9, 10, 11, 12];
const MINUTES = [20, 30, 45, 60, 75, 90, 120];
const RAMP_TEST_TOP = 1.4; // of FTP
const USUAL = { weeks: 6, minutes: 45, daysFromToday: [0, 2, 4] };

interface Props {
  station: Station;
  training: Training;
  isNew: boolean;
  save: (work: Promise<unknown>) => Promise<unknown>;
  cancel?: () => void;
}

export function PlanForm({ station, training, isNew, save, cancel }: Props) {
  const me = useFetched(station, getMe).value;
  const before = training.calendar?.plan;
  const usualDays = USUAL.daysFromToday.map((days) => (weekdayOf(training.day) + days) % WEEKDAYS.length);
  const [weeks, setWeeks] = useState(before?.weeks ?? USUAL.weeks);
  const [minutes, setMinutes] = useState<number[]>(
    before?.minutes ?? WEEKDAYS.map((_, day) => (usualDays.includes(day) ? USUAL.minutes : 0)),
  );
  const work = useRequest();

  async function send(form: FormData): Promise<void> {
    if (form.get("ftp_w")) await changeMe({ ftp_w: Number(form.get("ftp_w")) });
    await (isNew ? makePlan : changePlan)({ weeks, minutes });
    if (form.has("season")) await joinLeague(divisionIn(form));
    station.commands.choose(LEFT_OPEN);
  }

  return (
    <form
      class="card"
      onSubmit={(event) => {
        event.preventDefault();
        const form = new FormData(event.currentTarget);
        work.run(() => save(send(form)));
      }}
    >
      <h2>{isNew ? "Make a plan" : "Change my days"}</h2>
      <p class="faint">Say when you can ride, and for how long at most. {isNew && "It starts today."}</p>
      <fieldset class="plan-days" aria-label="Days">
        {WEEKDAYS.map((name, day) => (
          <label key={name} data-on={!!minutes[day]}>
            {name}
            <select
              value={String(minutes[day])}
              onChange={({ currentTarget: { value } }) =>
                setMinutes(minutes.map((was, each) => (each === day ? Number(value) : was)))
              }
            >
              <option value="0">Day off</option>
              {numbers(MINUTES, minutes[day], " min").map(([value, label]) => (
                <option key={label} value={String(value)}>
                  {label}
                </option>
              ))}
            </select>
          </label>
        ))}
        <label data-on>
          Length
          <select value={weeks} onChange={({ currentTarget }) => setWeeks(Number(currentTarget.value))}>
            {WEEKS.map((count) => (
              <option key={count} value={count}>
                {count} weeks
              </option>
            ))}
          </select>
        </label>
      </fieldset>
      {me && !me.ftp_given && (
        <Watts name="ftp_w" label="FTP" isRequired>
          The watts you can hold for an hour. A low guess will do: a ramp test soon measures it.
        </Watts>
      )}
      {me?.load_cap_w && me.load_cap_w < Math.round(RAMP_TEST_TOP * me.ftp_w) && (
        <p class="note">
          Your load cap of {Math.round(me.load_cap_w)} W leaves out the ramp test, and perhaps the hardest
          days. Once you trust the bike, raise it to {Math.round(RAMP_TEST_TOP * me.ftp_w)} W under Profile.
        </p>
      )}
      {!training.league && (
        <>
          <Tick name="season" label="Play its matches as a league season" isOn={isNew} />
          <DivisionFields station={station} />
        </>
      )}
      <Problem text={byLabel(work.problem)} />
      <button type="submit" class="primary" disabled={work.isBusy || !me}>
        {isNew ? "Make the plan" : "Save"}
      </button>
      {cancel && (
        <button type="button" onClick={cancel}>
          Cancel
        </button>
      )}
    </form>
  );
}
