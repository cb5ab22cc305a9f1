"""How often scripted players win each drill. Run as `python -m tests.studies.drills [DRILL ...]`."""

import argparse
from importlib import import_module

from profiles.names import LevelName
from tests.rigs.drills import StandsStill, play_reps, success_rate
from trainer.bot.practising import pupil_of
from trainer.bot.pupils.pupil import Pupil
from trainer.modes.registry import DRILLS

SEED = 1001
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
    won(StandsStill, "Stands still")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("drills", nargs="*", default=list(DRILLS), metavar="DRILL")
    parser.add_argument("--reps", type=int, default=200)
    asked = parser.parse_args()
    for name in asked.drills:
        measure(DRILLS[name].drill, asked.reps)
