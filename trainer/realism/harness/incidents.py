"""What happens in a stretch of play, from the engine's events."""

from itertools import pairwise
from math import hypot

import numpy as np

from sim.codes import HOME, TICKS_PER_S, EventKind, Role
from sim.view import Event
from trainer.realism.harness.tally import Measurements
from trainer.realism.tracking.clip import FRAME_S, TEAMS
from trainer.realism.tracking.from_sim import Stretch

WHILE_KEEPING_IT = (EventKind.TOUCH, EventKind.MISSED_TACKLE, EventKind.FAKE)


def measure_incidents(stretch: Stretch, tally: Measurements) -> None:
    holders = stretch.states["possession"]
    tally.count("minutes in play", len(holders) * FRAME_S / 60)
    tally.count("turnovers", int(np.count_nonzero(np.diff(holders))))
    tally.average("away possession", holders)
    for event in stretch.events:
        tally.note(event.kind.name.lower(), event.tick / TICKS_PER_S)
    events = [event for event in stretch.events if event.kind not in WHILE_KEEPING_IT]
    roles = stretch.players["role"][0]
    for event, following in pairwise(events):
        if event.kind == EventKind.PASS:
            _measure_pass(event, following, tally)
        elif event.kind == EventKind.RECEPTION and roles[event.player] != Role.KEEPER:
            tally.average("time on ball", (following.tick - event.tick) / TICKS_PER_S)


def _measure_pass(played: Event, ended: Event, tally: Measurements) -> None:
    gained_m = (ended.x - played.x) * (1 if played.team == HOME else -1)
    tally.average("pass loses ground", gained_m < 0)
    tally.average(f"{TEAMS[played.team or 0]} pass length", hypot(ended.x - played.x, ended.y - played.y))
