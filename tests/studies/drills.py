"""How often scripted players win each drill. Run as `python -m tests.studies.drills [DRILL ...]`."""

import argparse
from importlib import import_module

from profiles.names import LevelName
from tests.rigs.drills import (
    StandsStill,
    as_a_beginner,
    blind,
    by_glance_buttons,
    play_reps,
    success_rate,
    with_one_thumb,
)
from tests.rigs.fixed_scripts import EFFORTS_PCT, best_script, share_won, touches_nothing
from trainer.bot.practising import pupil_of
from trainer.bot.pupils.pupil import Pupil
from trainer.bot.pupils.scanning import Scanning
from trainer.modes.registry import DRILLS

SEED, SEARCH_SEED = 1001, 1
WATCHES_THE_BALL = ("last-man", "WatchesTheBall")


def mistakes_in(drill):
    """The classic one is the first."""
    try:
        module = import_module(f"tests.rigs.mistakes.{drill.__module__.rpartition('.')[2]}")
    except ModuleNotFoundError:
        return []
    own = (each for each in vars(module).values() if getattr(each, "__module__", None) == module.__name__)
    return [each for each in own if isinstance(each, type) and issubclass(each, Pupil)]


def row(label, percents, sign=""):
    print(f"| {label} | {' | '.join(f'{each:{sign}.0f}' for each in percents)} |", flush=True)


def measure(drill, reps):
    def won(pupil, label, **how):
        runs = (play_reps(drill, pupil, level, reps, SEED, **how) for level in LevelName)
        row(label, percents := [100 * success_rate(run) for run in runs])
        return percents

    pupil = pupil_of(drill)
    if pupil is None:
        print(f"\n{drill.title} has no pupil in trainer/bot/pupils/, so it is left out.")
        return
    print(
        f"\n| {drill.title}, % of {reps} reps | {' | '.join(LevelName)} |\n|{'---|' * (len(LevelName) + 1)}"
    )
    taught = won(pupil, f"Taught: {pupil.__name__}")
    for place, mistake in enumerate(mistakes_in(drill)):
        mistaken = won(mistake, f"{'Mistake' if place else 'Classic mistake'}: {mistake.__name__}")
        gains = [right - wrong for right, wrong in zip(taught, mistaken, strict=True)]
        if place == 0:
            row("Taught over the classic mistake", gains, "+")
        if (drill.name, mistake.__name__) == WATCHES_THE_BALL:
            row("Tells over ball", gains, "+")
    won(as_a_beginner(pupil), "Beginner")
    if issubclass(pupil, Scanning):
        won(by_glance_buttons(pupil), "Taught, by glance buttons")
        won(blind(pupil), "Blind, head swinging")
    for effort_pct in EFFORTS_PCT[1:-1]:
        won(
            with_one_thumb(pupil), f"One thumb, at {effort_pct}% of FTP", outrider=True, effort_pct=effort_pct
        )
    won(StandsStill, "Touches nothing, stick")
    row("Touches nothing, at the best watts", (idle_wins(drill, level, reps) for level in LevelName))


def idle_wins(drill, level, reps):
    scripts = (touches_nothing(drill, effort_pct) for effort_pct in EFFORTS_PCT)
    return 100 * max(share_won(drill, each, level, reps // 4 + 1, SEED, outrider=True) for each in scripts)


def search(drill, level, reps):
    """The best fixed script for each kind of legs, on reps that the search never played."""
    percents = []
    for outrider in (False, True):
        script = best_script(drill, pupil_of(drill), level, SEARCH_SEED, outrider=outrider)
        percents.append(100 * share_won(drill, script, level, reps, SEED, outrider=outrider))
    row(drill.title, percents)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("drills", nargs="*", default=list(DRILLS), metavar="DRILL")
    parser.add_argument("--reps", type=int, default=200)
    parser.add_argument("--search", type=LevelName, metavar="LEVEL", help="look for fixed scripts that win")
    asked = parser.parse_args()
    if asked.search:
        print(
            f"| Best fixed script, % of {asked.reps} reps at {asked.search} | stick | pedals |\n|---|---|---|"
        )
    for drill in (DRILLS[name].drill for name in asked.drills):
        if not asked.search:
            measure(drill, asked.reps)
        elif pupil_of(drill):
            search(drill, asked.search, asked.reps)
