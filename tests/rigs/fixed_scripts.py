"""Riders who read nothing: the same inputs at the same times in every rep, and a search for the best one."""

import math
from random import Random
from typing import NamedTuple

from sim.codes import TICKS_PER_S, Request
from tests.rigs.drills import inputs_of, live_reps, play_reps
from trainer.bot.pupils.pupil import Intent
from trainer.drilling.reps import CUE_TICKS
from trainer.drilling.stage import Stage

CUES_PER_S = TICKS_PER_S // CUE_TICKS
EFFORTS_PCT = (0, 50, 75, 100, 125, 150, 200)
BUTTONS = (Request.PASS, Request.PASS, Request.TACKLE, Request.TACKLE, Request.LOFT, Request.SHOOT)
FIRST_REPS, KEPT, KEPT_REPS, FINALISTS, FINAL_REPS = 8, 8, 32, 4, 96


class Script(NamedTuple):
    cues: tuple[Intent, ...]  # one for each cue from the whistle
    effort_pct: int


def touches_nothing(drill, effort_pct):
    return Script((Intent(),) * round(drill.limit_s * CUES_PER_S + 1), effort_pct)


def share_won(drill, script, level, reps, seed, *, outrider):
    won = 0
    for run in live_reps(drill, level, reps, seed, outrider=outrider, effort_pct=script.effort_pct):
        cues = iter(script.cues)
        while run.stage is Stage.LIVE:
            run.step(inputs_of(next(cues, Intent()), run, script.effort_pct), CUE_TICKS)
        won += run.reps[-1].verdict.success
    return won / reps


def best_script(drill, pupil, level, seed, *, outrider, rounds=4, tries=60):
    """Starts from made-up scripts and recordings of the pupil's wins, and keeps changing the best of them.

    Its score in the search is flattered by being picked, so measure it again on another seed.
    """
    chance = Random(seed)

    def best(scripts, count, reps):
        how = level, reps, chance.randrange(1 << 20)
        return sorted(scripts, key=lambda each: -share_won(drill, each, *how, outrider=outrider))[:count]

    fresh = [_made_up(drill, chance) for _ in range(2 * tries)]
    fresh += recorded_wins(drill, pupil, level, tries // 2, seed, outrider=outrider)
    kept = []
    for _ in range(rounds):
        kept = best([*kept, *best(fresh, 2 * KEPT, FIRST_REPS)], KEPT, KEPT_REPS)
        fresh = [_changed(chance.choice(kept), chance) for _ in range(tries)]
    return best(kept[:FINALISTS], 1, FINAL_REPS)[0]


def recorded_wins(drill, pupil, level, reps, seed, *, outrider):
    tapes = []

    class Recorded(pupil):
        def __init__(self, *args):
            super().__init__(*args)
            tapes.append([])

        def act(self, snapshot):
            tapes[-1].append(intent := super().act(snapshot))
            return intent

    run = play_reps(drill, Recorded, level, reps, seed, outrider=outrider, effort_pct=125)
    length = len(touches_nothing(drill, 0).cues)
    won = (tape for tape, rep in zip(tapes, run.reps, strict=True) if rep.verdict.success)
    return [Script((*tape, *[tape[-1]] * length)[:length], 125) for tape in won]


def _made_up(drill, chance):
    script = touches_nothing(drill, chance.choice(EFFORTS_PCT[2:]))
    for _ in range(chance.randint(1, 4)):
        script = _changed(script, chance)
    return script


def _changed(script, chance):
    cues = list(script.cues)
    start = chance.choice([0, int(chance.triangular(0, len(cues), 0))])
    end = chance.choice([len(cues), start + chance.randint(3, 3 * CUES_PER_S)])
    change = chance.choice(_CHANGES)(chance, cues)
    cues[start:end] = [change(cue, start, i) for i, cue in enumerate(cues[start:end])]
    return Script(tuple(cues), chance.choice(EFFORTS_PCT) if chance.random() < 0.2 else script.effort_pct)


def _stick(chance):
    angle = chance.choice([chance.randrange(8) * math.pi / 4, chance.uniform(0, math.tau)])
    tilt = chance.choice([1.0, 1.0, chance.random(), 0.0])
    return {
        "stick_x": tilt * math.cos(angle),
        "stick_y": tilt * math.sin(angle),
        "sprint": chance.random() < 0.5,
    }


def _holds_the_stick(chance, _):
    stick = _stick(chance)
    return lambda cue, *_: cue._replace(**stick)


def _zigzags(chance, _):
    there, cues = _stick(chance), chance.randint(10, 40)
    back = there | {"stick_y": -there["stick_y"], "sprint": chance.random() < 0.5}
    return lambda cue, _, i: cue._replace(**(back if i // cues % 2 else there))


def _presses(chance, _):
    """Once, or again and again."""
    button, every = chance.choice(BUTTONS), chance.choice([1 << 20, 2, chance.randint(3, 60)])
    return lambda cue, _, i: cue._replace(request=Request.NONE if i % every else button)


def _opens_up(chance, _):
    every = chance.choice([1 << 20, 1, chance.randint(2, 30)])
    return lambda cue, _, i: cue._replace(open_body=not i % every)


def _swings_the_head(chance, _):
    """Or holds it still, which aims a pass."""
    cues, look_deg = chance.choice([1 << 20, chance.randint(4, 20)]), chance.uniform(-130, 130)
    return lambda cue, _, i: cue._replace(look_deg=look_deg * (1, 0, -1, 0)[i // cues % 4])


def _shifts(chance, cues):
    by, was = chance.choice([-1, 1]) * chance.randint(1, 12), tuple(cues)
    return lambda _, start, i: was[min(max(start + i + by, 0), len(was) - 1)]


_CHANGES = (
    _holds_the_stick,
    _holds_the_stick,
    _zigzags,
    _presses,
    _presses,
    _shifts,
    _opens_up,
    _swings_the_head,
)
