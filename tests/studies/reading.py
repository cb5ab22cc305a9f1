"""What looking is worth: python -m tests.studies.reading ratings|results GAMES SEED [MODE] [RIDER...]"""

import sys
from collections import Counter
from math import sqrt
from statistics import fmean, stdev

from tests.rigs.sighted_games import on_the_engine, through_the_station
from tests.rigs.sighted_riders import CHEATS, SIGHTED

MODES = ("match", "outrider")
HABITS = ("shoulder_check", "body_shape", "back_foot", "first_touch", "release")


def spread(scores):
    scores = [score for score in scores if score is not None]
    return f"{fmean(scores):.0f} ({min(scores)}-{max(scores)})" if scores else "-"


def results(games):
    goals, kept = [game.goal_difference for game in games], [each for game in games for each in game.kept]
    return [
        f"received {len(kept) / len(games):.0f}",
        f"kept {fmean(kept):.0%}",
        f"goals {fmean(goals):+.2f} ± {1.96 * stdev(goals) / sqrt(len(goals)):.2f}",
    ]


def ratings(games):
    reading = [game.ratings["reading"] for game in games]
    habits = [{habit["id"]: habit["score"] for habit in game.ratings["habits"]} for game in games]
    asked = [question for game in games for question in game.questions]
    return [
        *(f"{name} {spread(each[name]['score'] for each in reading)}" for name in ("picture", "choice")),
        f"samples {[round(fmean(each[name]['samples'] for each in reading)) for name in reading[0]]}",
        *(f"{name} {spread(each[name] for each in habits)}" for name in HABITS),
        f"right {fmean(each['answer']['is_right'] for each in asked):.0%}",
        str(dict(Counter(f"{each['kind']} {each['answer']['correct']}" for each in asked))),
    ]


def main(what, count, first_seed, *names):
    play = through_the_station if what == "ratings" else on_the_engine
    riders = [each for each in (*SIGHTED, *CHEATS) if each.__name__ in names] or SIGHTED
    for mode in [each for each in MODES if each in names] or MODES:
        for rider in riders:
            seeds = range(int(first_seed), int(first_seed) + int(count))
            games = [play(rider(seed, steers=mode == "match"), seed, mode=mode) for seed in seeds]
            rated = ratings(games) if what == "ratings" else []
            print(mode, rider.__name__, *results(games), *rated, sep=" | ", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
