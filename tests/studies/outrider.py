"""What watts are worth, and what each intensity asks. Run as `python -m tests.studies.outrider PART`."""

import argparse
from itertools import groupby, product
from statistics import fmean, stdev

from matplotlib.figure import Figure

from profiles.names import IntensityName
from profiles.outrider import OUTRIDER
from tests.rigs import effort_riders as riders
from tests.rigs.effort_riders import as_asked, hands_off, intensity_factor, passer, runner, sprinter, steady

STEPS_PCT = (50, 75, 100, 120, 125, 150)
RIDERS = {hands.__name__: hands for hands in (hands_off, passer, runner, sprinter)}


def play(args, hands, legs, **choices):
    path = riders.through_the_station if args.station else riders.on_the_engine
    return [path(hands, legs, args.seed + n, **choices) for n in range(args.games)]


def result(games):
    differences = [game.goal_difference for game in games]
    return (
        f"goal difference {fmean(differences):+.2f} ± {stdev(differences) / len(games) ** 0.5:.2f}, "
        f"{fmean(game.receptions for game in games):.0f} receptions"
    )


def watts(args):
    for name, pct in product(args.riders or ("hands_off", "passer"), STEPS_PCT):
        print(f"{name} at {pct}%: {result(play(args, RIDERS[name], steady(pct / 100), mode='outrider'))}")


def asked(args):
    for name in args.riders or ("hands_off", "passer"):
        choices = {"mode": "outrider", "intensity": args.intensity}
        games = play(args, RIDERS[name], as_asked, **choices)
        factor = intensity_factor([load for game in games for load in game.loads])
        print(f"{name} as asked (intensity factor {factor:.3f}): {result(games)}")
        mean = riders.mean_effort(games)
        print(f"{name} at a steady {mean:.0%}: {result(play(args, RIDERS[name], steady(mean), **choices))}")


def match(args):
    for name, share in product(args.riders or ("runner", "sprinter"), (0, 1, None)):
        games = play(args, RIDERS[name], steady(share), mode="match")
        print(f"{name} {'with no bike' if share is None else f'at {share:.0%}'}: {result(games)}")


def intensities(args):
    """An hour for each format, level, position and way of riding."""
    line_ups = ("8v8", "11v11"), ("recreational", "pro"), ("centre-back", "centre-mid", "striker")
    for intensity in IntensityName:
        factors, efforts_s = [], []
        for n, (*line_up, legs) in enumerate(product(*line_ups, (steady(0.2), as_asked, steady(1.5)))):
            choices = dict(zip(("format", "level", "position"), line_up, strict=True), intensity=intensity)
            game = riders.on_the_engine(
                hands_off, legs, args.seed + n, mode="outrider", minutes=60, **choices
            )
            factors.append(intensity_factor(game.loads))
            runs = groupby(load > 1.1 * OUTRIDER.intensity_factors[intensity] for load in game.loads)
            efforts_s += [len(list(run)) for is_hard, run in runs if is_hard]
        print(
            f"{intensity}: {min(factors):.3f} to {max(factors):.3f} over {len(factors)} hours; "
            f"{len(efforts_s) / len(factors):.0f} efforts an hour, of {fmean(efforts_s):.0f} s"
        )


def picture(args):
    figure = Figure(figsize=(11, 6), layout="constrained")
    for axes, intensity in zip(figure.subplots(len(IntensityName), sharex=True), IntensityName, strict=True):
        loads = riders.on_the_engine(passer, as_asked, args.seed, mode="outrider", intensity=intensity).loads
        minutes = [second / 60 for second in range(len(loads))]
        axes.fill_between(minutes, [100 * load for load in loads], step="post", color="#1673d1", linewidth=0)
        axes.set(ylabel="% of FTP", xlim=(0, minutes[-1]), ylim=(0, 150))
        axes.set_title(f"{intensity}: intensity factor {intensity_factor(loads):.2f}", loc="left")
    axes.set_xlabel("minutes")
    figure.savefig(args.out, dpi=90)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (watts, asked, match, intensities, picture)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--games", type=int, default=200, help="for each line printed")
    parser.add_argument("--seed", type=int, default=1, help="of the first game")
    parser.add_argument("--riders", nargs="+", choices=RIDERS)
    parser.add_argument("--intensity", default="tempo", help="for `asked`")
    parser.add_argument("--station", action="store_true", help="play as `trainer script` does, far slower")
    parser.add_argument("--out", default="docs/outrider.png", help="for `picture`")
    arguments = parser.parse_args()
    parts[arguments.part](arguments)
