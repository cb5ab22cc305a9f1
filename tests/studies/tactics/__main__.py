"""Fits profiles/tactics.toml by search, and rewrites it after each round.

    python -m tests.studies.tactics full CLIP.csv...
    python -m tests.studies.tactics small

Each round plays many short games with every number nudged at once, up in one game and down in its twin. A
linear fit to those games says how each measure answers to each number, and the round ends with the step that
brings them all nearest their aims. Judge the result on other clips and other seeds.
"""

import argparse
import multiprocessing
import tomllib
from pathlib import Path

import numpy as np

import profiles
from profiles.tactics import Tactics
from tests.studies.tactics.trial import Tracking, as_rows, play
from trainer.realism.harness.measures import MEASURES
from trainer.realism.harness.tally import Measurements
from trainer.realism.tracking.clip_file import read_recording

TABLE = Path(profiles.__file__).with_name("tactics.toml")
RANGES, AIMS = (
    tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text()) for name in ("ranges", "aims")
)
KEYS = [(group, name) for group, names in RANGES.items() for name in names]
STEP, LEAST, MOST = np.array([RANGES[group][name] for group, name in KEYS]).T
FORMAT = {"full": "11v11", "small": "8v8"}
MINUTES = {"full": 20, "small": 8}
PLAY_OUT_AIM = [0, 0.84, 0.008]
MISS_OF_MEAN, MISS_OF_SPREAD, MISS_OF_PAIR = 0.07, 0.1, 0.3  # in real play's standard deviations
MEMORY = 0.8  # the weight left to a round's games in the next
LONGEST_STEP = 1.0
TRUST = 0.7  # of the step that the linear fit asks for, since shrunken slopes overshoot

tracking = None


def tactics_of(values):
    groups = {group: {} for group in RANGES}
    for (group, name), value in zip(KEYS, values, strict=True):
        groups[group][name] = value
    return Tactics(**groups)


def start_worker(shared):
    global tracking
    tracking = shared


def measure(size, values, seeds, starts):
    tactics, found = tactics_of(values), []
    for level, aims in AIMS[size].items():
        tally, figures = Measurements(), []
        for seed in seeds:
            game, windows = play(tactics, FORMAT[size], level, seed, MINUTES[size])
            tally.absorb(game)
            figures += windows
        found += [MEASURES[name].of(tally) for name in aims]
    if tracking:
        found += [tracking.play_out_ratio(tactics, seeds[0], starts), *tracking.moments_of(as_rows(figures))]
    return np.array(found)


def aims_of(size):
    """Names, and rows of low, high and the miss that counts as one."""
    aims = {f"{level} {name}": aim for level, named in AIMS[size].items() for name, aim in named.items()}
    if tracking:
        aims["play-outs"] = PLAY_OUT_AIM
        names = tracking.names
        misses = dict.fromkeys(names, MISS_OF_MEAN) | {f"spread of {name}": MISS_OF_SPREAD for name in names}
        misses |= {f"{a} with {b}": MISS_OF_PAIR for i, a in enumerate(names) for b in names[i + 1 :]}
        for (name, miss), real in zip(misses.items(), tracking.moments, strict=True):
            aims[name] = [real, real, miss]
    return list(aims), np.array(list(aims.values())).T


def missed_by(found, aims):
    low, high, unit = aims
    return (found - np.clip(found, low, high)) / unit


def slopes_from(nudges, changes, weights):
    """Ridge regression. Each slope is then shrunk by how little it stands out of the noise."""
    x, y = nudges * np.sqrt(weights)[:, None], np.nan_to_num(changes) * np.sqrt(weights)[:, None]
    inverse = np.linalg.inv(x.T @ x + 10 * np.eye(len(KEYS)))
    slopes = inverse @ x.T @ y
    freedom = max(1 - len(KEYS) * weights.max() / weights.sum(), 0.25)
    noise = np.outer(np.diag(inverse), ((y - x @ slopes) ** 2).sum(axis=0) / weights.sum() / freedom)
    return slopes**3 / (slopes**2 + noise + 1e-30), noise


def best_step(values, found, slopes, noise, aims, caution):
    low, high = (
        np.maximum((LEAST - values) / STEP, -LONGEST_STEP),
        np.minimum((MOST - values) / STEP, LONGEST_STEP),
    )
    scaled, step = slopes / aims[2], np.zeros(len(KEYS))
    damping = caution + 0.3 * (noise / aims[2] ** 2).sum(axis=1)
    rate = 1 / (np.linalg.norm(scaled, 2) ** 2 + damping.max())
    for _ in range(3000):
        step -= rate * (scaled @ missed_by(found + step @ slopes, aims) + damping * step)
        step = np.clip(step, low, high)
    return TRUST * step


def save(size, values):
    tables = tomllib.loads(TABLE.read_text())
    tables[size] = tactics_of([float(f"{value:.3g}") for value in values]).model_dump()
    lines = ["# Fitted by search: `python -m tests.studies.tactics`. profiles/tactics.py says what each is."]
    for name, groups in tables.items():
        for group, numbers in groups.items():
            lines += ["", f"[{name}.{group}]", *(f"{key} = {value:g}" for key, value in numbers.items())]
    TABLE.write_text("\n".join(lines) + "\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("size", choices=FORMAT)
    parser.add_argument("clips", nargs="*", type=Path, help="real 11v11 tracking, for the full game")
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--twins", type=int, default=200, help="pairs of games in a round")
    parser.add_argument("--games", type=int, default=40, help="played with the numbers as they stand")
    parser.add_argument("--caution", type=float, default=1.0)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=multiprocessing.cpu_count())
    parser.add_argument("--keep", type=Path, help="a .npz of the games so far, to go on from and add to")
    args = parser.parse_args()
    start_worker(Tracking([read_recording(path).clip() for path in args.clips]) if args.clips else None)
    names, aims = aims_of(args.size)
    table = tomllib.loads(TABLE.read_text())[args.size]
    values = np.clip([table[group][name] for group, name in KEYS], LEAST, MOST)
    nudges, changes, weights = np.empty((0, len(KEYS))), np.empty((0, len(names))), np.empty(0)
    if args.keep and args.keep.exists():
        nudges, changes, weights = np.load(args.keep).values()
    random = np.random.default_rng(args.seed)
    with multiprocessing.Pool(args.jobs, start_worker, (tracking,)) as pool:
        for _ in range(args.rounds):
            seeds = random.integers(1 << 20, 1 << 32, args.twins + args.games).tolist()
            signs = random.choice([-1, 1], (args.twins, len(KEYS)))
            ups, downs = (np.clip(values + way * signs * STEP, LEAST, MOST) for way in (1, -1))
            jobs = [(args.size, values, seeds[args.twins :], 10_000)]
            jobs += [
                (args.size, v, [seed], 100)
                for side in (ups, downs)
                for v, seed in zip(side, seeds, strict=False)
            ]
            found, *twins = pool.starmap(measure, jobs, chunksize=1)
            nudges = np.concatenate([nudges, (ups - downs) / STEP / 2])
            changes = np.concatenate([changes, np.subtract(*np.split(np.array(twins), 2)) / 2])
            weights = np.concatenate([weights * MEMORY, np.ones(args.twins)])
            misses = missed_by(found, aims)
            worst = ", ".join(
                f"{names[i]} {found[i]:.3g} ({misses[i]:+.1f})" for i in np.argsort(-abs(misses))[:22]
            )
            print(f"Missed by {misses @ misses:.0f}. Worst: {worst}\n", flush=True)
            values += STEP * best_step(
                values, found, *slopes_from(nudges, changes, weights), aims, args.caution
            )
            save(args.size, values)
            if args.keep:
                np.savez(args.keep, nudges, changes, weights)


if __name__ == "__main__":
    main()
