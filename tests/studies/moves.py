"""For docs/figures.md. Run as `python -m tests.studies.moves`."""

import time

import numpy as np

from sim.codes import EventKind
from tests.rigs.posing import frame_table, slips, touch_gaps_m
from trainer.body.director import Director
from trainer.body.moves import MOVES

TOUCHES = {
    "strikes": (EventKind.PASS, EventKind.SHOT, EventKind.CLEARANCE),
    "receptions": (EventKind.RECEPTION, EventKind.RECOVERY),
    "tackles": (EventKind.TACKLE,),
    "dribbling touches": (EventKind.TOUCH,),
}


def show(name, values, unit):
    median, p90 = np.percentile(values, [50, 90])
    print(f"{name}: median {median:.3f} {unit}, p90 {p90:.3f} {unit}, of {len(values)}")


def costs_ms(frames):
    director = Director()
    for snapshot, events, _ in frames:
        start = time.perf_counter()
        director.update(snapshot, events)
        yield 1000 * (time.perf_counter() - start)


def main():
    frames = frame_table(seed=1, minutes=10)
    for name, kinds in TOUCHES.items():
        show(f"boot to ball, {name}", touch_gaps_m(frames, kinds), "m")
    found = slips(frames, every=97)
    show("planted foot's slip, gaits", [slip for move, _, slip in found if MOVES[move].loops], "m/s")
    show(
        "planted foot's slip, other moves", [slip for move, _, slip in found if not MOVES[move].loops], "m/s"
    )
    show("follow() for 22 players", list(costs_ms(frames)), "ms")
    show("the same on every twelfth tick", list(costs_ms(frame_table(seed=1, minutes=2, every=12))), "ms")


if __name__ == "__main__":
    main()
