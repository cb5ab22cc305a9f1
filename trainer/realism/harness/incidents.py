"""What happens in a stretch of play, from the engine's events."""

from itertools import pairwise
from math import hypot
from typing import Any

import numpy as np

from sim.codes import HOME, TICKS_PER_S, EventKind, Foot, Phase, Role
from sim.view import Event
from trainer.realism.harness.tally import Measurements
from trainer.realism.tracking.clip import FRAME_S, TEAMS
from trainer.realism.tracking.from_sim import Stretch

WHILE_KEEPING_IT = (EventKind.TOUCH, EventKind.MISSED_TACKLE, EventKind.FAKE)
GETS_IT = (EventKind.RECEPTION, EventKind.RECOVERY, EventKind.TACKLE)
TACKLES_TRIED = (EventKind.TACKLE, EventKind.MISSED_TACKLE, EventKind.FOUL)
DEFENDERS = (Role.CENTRE_BACK, Role.FULL_BACK)
LONG_CARRY_M = 10.0
CROSSES_FROM = (0.3, 0.22)  # of the length from the goal line, and of the width from the middle


def measure_incidents(stretch: Stretch, restart: Phase, tally: Measurements) -> None:
    """`restart` is the one that began this play."""
    holders = stretch.states["possession"]
    turnovers = int(np.count_nonzero(np.diff(holders)))
    tally.count("minutes in play", len(holders) * FRAME_S / 60)
    tally.count("turnovers", turnovers)
    tally.count("possessions", turnovers + (stretch.events[-1].team != holders[-1] if stretch.events else 0))
    tally.average("away possession", holders)
    for event in stretch.events:
        tally.note(event.kind.name.lower(), event.tick / TICKS_PER_S)
        tally.count("tackles tried", event.kind in TACKLES_TRIED)
    events = [event for event in stretch.events if event.kind not in WHILE_KEEPING_IT]
    roles, pitch = stretch.players["role"][0], stretch.states["pitch"][0]
    for index, (event, following) in enumerate(pairwise(events)):
        is_open_play = index > 0 or restart == Phase.PLAY
        if event.kind == EventKind.PASS:
            _measure_pass(event, following, tally)
            if is_open_play and _is_cross(event, stretch, pitch):
                tally.note("cross", event.tick / TICKS_PER_S)
            if restart == Phase.THROW_IN and index == 0 and following.kind == EventKind.RECEPTION:
                tally.average("throw to feet", following.foot != Foot.NONE)
        elif event.kind == EventKind.SHOT and is_open_play:
            _measure_shot(event, following, roles[event.player], pitch, tally)
        elif event.kind in GETS_IT:
            _measure_time_on_ball(event, following, roles[event.player], tally)


def _measure_pass(played: Event, ended: Event, tally: Measurements) -> None:
    gained_m = (ended.x - played.x) * (1 if played.team == HOME else -1)
    tally.average("pass loses ground", gained_m < 0)
    tally.average(f"{TEAMS[played.team or 0]} pass length", hypot(ended.x - played.x, ended.y - played.y))


def _is_cross(played: Event, stretch: Stretch, pitch: Any) -> bool:
    """From out wide in the last third, and sent inwards on a line through the box. It need not get there."""
    direction = 1 if played.team == HOME else -1
    from_line_m = pitch["length_m"] / 2 - played.x * direction
    if (
        from_line_m > CROSSES_FROM[0] * pitch["length_m"]
        or abs(played.y) < CROSSES_FROM[1] * pitch["width_m"]
    ):
        return False
    frame = min(int(np.searchsorted(stretch.states["tick"], played.tick)), len(stretch.states) - 1)
    plan = stretch.players["plan"][frame, played.player]
    in_box = pitch["length_m"] / 2 - plan["x"] * direction <= pitch["box_depth_m"]
    return bool(in_box and abs(plan["y"]) < CROSSES_FROM[1] * pitch["width_m"] and played.foot != Foot.NONE)


def _measure_shot(shot: Event, ended: Event, role: int, pitch: Any, tally: Measurements) -> None:
    from_line_m = pitch["length_m"] / 2 - shot.x * (1 if shot.team == HOME else -1)
    tally.note("open shot", shot.tick / TICKS_PER_S)
    tally.spread("shot distance", hypot(from_line_m, shot.y))
    tally.average(
        "shot in box", from_line_m <= pitch["box_depth_m"] and abs(shot.y) <= pitch["box_width_m"] / 2
    )
    tally.average("shot headed", shot.foot == Foot.NONE)
    tally.average("shot blocked", ended.kind == EventKind.BLOCK)
    tally.average("shot by defender", role in DEFENDERS)


def _measure_time_on_ball(got: Event, following: Event, role: int, tally: Measurements) -> None:
    if role == Role.KEEPER:
        tally.count("passes to keeper", got.kind == EventKind.RECEPTION)
        return
    if got.kind == EventKind.RECEPTION:
        tally.average("time on ball", (following.tick - got.tick) / TICKS_PER_S)
    kept_it = got.player in (following.player, following.other) and following.kind != EventKind.RECOVERY
    if kept_it and hypot(following.x - got.x, following.y - got.y) > LONG_CARRY_M:
        tally.note("long carry", got.tick / TICKS_PER_S)
