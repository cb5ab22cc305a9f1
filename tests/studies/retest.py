"""How reliable the test is, for modelled riders: python -m tests.studies.retest RIDERS TESTS SEED"""

import sys
from itertools import islice, permutations
from statistics import fmean, median, variance

from tests.rigs.sighted_games import the_test_on_the_engine
from tests.rigs.sighted_riders import Modelled
from trainer.modes.football.exam.change import change


def icc(scores):
    """One-way, for a single test: the strictest form."""
    tests = len(scores[0])
    between, within = tests * variance(map(fmean, scores)), fmean(map(variance, scores))
    return (between - within) / (between + (tests - 1) * within)


def main(riders, tests, first_seed):
    seeds, results = iter(range(first_seed, first_seed + riders * tests)), []
    for rider in range(riders):
        ability = (rider + 0.5) / riders
        results.append(
            [the_test_on_the_engine(Modelled(seed, ability), seed) for seed in islice(seeds, tests)]
        )
        print(
            f"{ability:.2f}",
            *(f"{each.score} ({each.low}-{each.high}, {each.samples})" for each in results[-1]),
            flush=True,
        )
    pairs = [change(*pair) for each in results for pair in permutations(each, 2)]
    print(f"ICC {icc([[each.score for each in row] for row in results]):.3f}")
    print(f"improved with no change: {pairs.count('improved')} of {len(pairs)}")
    spread = fmean(variance(each.mean for each in row) for row in results)
    print(f"design effect {spread / fmean(each.sd**2 / each.samples for row in results for each in row):.2f}")
    print("median answers", median(each.samples for row in results for each in row))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
