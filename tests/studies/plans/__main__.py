"""Three modelled riders go through six weeks on the real station: python -m tests.studies.plans OUT.png"""

import random
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from datetime import timedelta
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.patches import Patch

from tests.rigs.calendar_riders import GIVES_UP_AFTER, HABITS, check_weeks, hard_days_in_a_row, turns_up
from tests.rigs.history import look_up_rider
from tests.rigs.planned_station import MONDAY, enrol, league_of, pedal, station_on
from trainer.history.database.database import open_database
from trainer.history.database.training import read_log, read_plan
from trainer.history.plans.rides import HARD, Rider
from trainer.history.upkeep import play_awaited_games

DAYS, WEEKS = (45, 0, 30, 0, 30, 45, 0), 6
GUESS_W, CAP_W = 190, 330
LIMITS_W = (270, 285)  # at which the legs go, in the first test and later
COLOURS = {"Ramp test": "#7b3fa0", "Intervals": "#c2185b", "Tempo": "#f08a24", "Endurance": "#2a9d8f"}
COLOURS["Recovery"] = "#9ecae1"


def ride(folder, day, habit):
    """Started by the pedals. Gives its seconds from first to last, and the most watts that it asked."""
    rig, seconds, asked_w = station_on(folder, day, seed=day), 0, 0
    while not rig.station.is_under_way:
        pedal(rig, 1)
    while rig.station.is_under_way:
        session = rig.station.session
        planned, is_ramp_test = session.plan.part.planned, session.plan.part.planned.name == "ramp-test"
        asked_w = max(asked_w, pedal(rig, 1, LIMITS_W[day > 7] if is_ramp_test else CAP_W))
        seconds += 1
        is_spent = planned.name == "match" and session.ride.time_s > GIVES_UP_AFTER * planned.usual_s
        if habit == "fails hard rides" and is_spent and session.settings.intensity in HARD:
            rig.command("stop")
        rig.sent.clear()
        rig.order.clear()
    rig.close()
    return seconds, asked_w


def six_weeks(habit):
    with tempfile.TemporaryDirectory() as name:
        folder, luck, rides, missed = Path(name), random.Random(1), {}, []
        enrol(folder, DAYS, WEEKS, ftp_w=GUESS_W, load_cap_w=CAP_W)
        for day in range(7 * WEEKS):
            play_awaited_games(folder)
            today = station_on(folder, day).newest("next").today
            if today.programme and turns_up(habit, luck):
                rides[day] = (today.title, *ride(folder, day, habit))
                print(f"{habit}, day {day + 1}: {rides[day]} {today.why} {today.fixture}", flush=True)
            elif today.programme:
                missed.append(day)
        with open_database(folder) as database:
            plan = read_plan(database, "Sam")
            log = read_log(database, "Sam", plan.starts_on, plan.last_day)
        return plan, Rider(look_up_rider(folder, "Sam").ftp_w, CAP_W), log, rides, missed, league_of(folder)


def report(axes, habit, plan, rider, log, rides, missed, league):
    weeks = list(check_weeks(plan, rider, log))
    over_s = max(seconds - 60 * DAYS[day % 7] for day, (_, seconds, _) in rides.items())
    print(f"\n{habit}: {len(rides)} rides, {len(missed)} missed, FTP {rider.ftp_w:.0f} W")
    print("  loads", [round(week.load) for week in weeks])
    print("  rises", [None if week.rise is None else f"{week.rise:+.1%}" for week in weeks])
    print(f"  hard days in a row {hard_days_in_a_row(log)}; past the minutes by at most {over_s} s")
    print(f"  most asked {max(watts for *_, watts in rides.values()):.0f} W of {CAP_W}; {league.finishes}")
    for name in ("warm-up", "drill", "reading-test", "ramp-test", "match"):
        whole = [each for each in log.sessions if each.planned.name == name and each.is_played_out]
        ratios = [each.stress / each.planned.stress for each in whole] or [0]
        print(f"  {name}: stress over that expected {min(ratios):.2f} to {max(ratios):.2f}", end="; ")
        print(f"{sum(each.seconds for each in whole) / max(len(whole), 1):.0f} s")
    for day, (title, *_) in rides.items():
        date = MONDAY.date() + timedelta(day)
        colour = next(colour for name, colour in COLOURS.items() if name.lower() in title.lower())
        is_failed = any(each.is_failed for each in log.on(date))
        axes.bar(day, log.load([date]), color=colour, hatch="////" if is_failed else None, edgecolor="white")
    axes.plot(missed, [3] * len(missed), "kx")
    for number, week in enumerate(weeks):
        axes.axvspan(7 * number - 0.5, 7 * number + 6.5, color="#eee" if week.is_easy else "white", zorder=0)
        axes.text(7 * number + 3, 62, f"week {number + 1}: {week.load:.0f}", ha="center")
    axes.set(title=habit.capitalize(), ylim=(0, 72), xlim=(-0.5, 7 * WEEKS - 0.5), xticks=[], ylabel="Load")


if __name__ == "__main__":
    figure = Figure((9, 6), layout="constrained")
    with ProcessPoolExecutor(len(HABITS)) as pool:
        for axes, habit, result in zip(figure.subplots(3), HABITS, pool.map(six_weeks, HABITS), strict=True):
            report(axes, habit, *result)
    keys = [Patch(color=colour, label=name) for name, colour in COLOURS.items()]
    note = "Hatched: given up. x: missed. Grey: an easier week"
    figure.legend(handles=keys, ncols=len(keys), loc="outside lower center", title=note, frameon=False)
    figure.savefig(sys.argv[1], dpi=100)
