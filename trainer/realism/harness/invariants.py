"""A second referee: checks a filmed game against physics and the laws without using the engine's rules."""

from itertools import pairwise
from typing import Any

import numpy as np

from sim.codes import KICKS, TICKS_PER_S, EventKind, Phase
from sim.state import Kick
from sim.view import Event
from trainer.realism.harness.geometry import lengths
from trainer.realism.harness.tally import Measurements
from trainer.realism.tracking.clip import FRAME_S
from trainer.realism.tracking.from_sim import Stretch, restart_of

FASTEST_PLAYER_MPS = 11.0
FASTEST_BALL_MPS = 45.0
LONGEST_RESTART_S = 40.0
LONGEST_UNKICKED_S = 30.0
LONGEST_HOLD_S = 8.0
SLACK_M = 0.5  # frames are 0.2 s apart, so the moment of a kick is known only roughly
TOUCHES = (*KICKS, EventKind.RECEPTION, EventKind.RECOVERY, EventKind.BLOCK)
NO_OFFSIDE_FROM = (Phase.THROW_IN, Phase.GOAL_KICK, Phase.CORNER)


def check_soundness(before: Stretch | None, stretch: Stretch, tally: Measurements) -> None:
    clip = stretch.clip
    places = np.concatenate([clip.players, clip.ball[:, None]], axis=1)
    _flag(tally, "not a number", stretch, ~np.isfinite(places).all(axis=(1, 2)))
    last = places[0] if before is None else np.concatenate([before.clip.players[-1], before.clip.ball[-1:]])
    speeds = lengths(np.diff(places, axis=0, prepend=last[None])) / FRAME_S
    _flag(tally, "teleport", stretch, (speeds[:, :-1] > FASTEST_PLAYER_MPS).any(axis=1))
    _flag(tally, "teleport", stretch, speeds[:, -1] > FASTEST_BALL_MPS)
    states = stretch.states
    if not stretch.in_play:
        waited_s = (states["tick"] - states["restart"]["awarded_tick"]) / TICKS_PER_S
        _flag(tally, "stuck", stretch, waited_s > LONGEST_RESTART_S)
        return
    _flag(
        tally,
        "stuck",
        stretch,
        states["tick"] - states["ball"]["touch_tick"] > LONGEST_UNKICKED_S * TICKS_PER_S,
    )
    _check_open_play(stretch, tally)
    _check_offsides(stretch, restart_of(before), tally)
    if before is not None and not (_restart_was_lawful(before) and _touched_once(stretch)):
        tally.note("law broken", stretch.start_s)


def _flag(tally: Measurements, name: str, stretch: Stretch, frames: Any) -> None:
    if frames.any():
        tally.note(name, stretch.start_s + frames.argmax() * FRAME_S)


def _check_open_play(stretch: Stretch, tally: Measurements) -> None:
    states, clip = stretch.states, stretch.clip
    ball, pitch = states["ball"], states["pitch"][0]
    x, y = np.abs(clip.ball).T
    out = (x > pitch["length_m"] / 2 + 0.12) | (y > pitch["width_m"] / 2 + 0.12)
    in_box = (x > pitch["length_m"] / 2 - pitch["box_depth_m"] - SLACK_M) & (
        y < pitch["box_width_m"] / 2 + SLACK_M
    )
    held_s = (states["tick"] - ball["owned_tick"]) / TICKS_PER_S
    handled = ball["in_hands"] & (~in_box | clip.outfield[ball["owner"]] | (held_s > LONGEST_HOLD_S))
    kicker = ball["last_touch"]
    by_keeper = ~clip.outfield[kicker] & (ball["kick"] != Kick.NONE) & (ball["kick"] != Kick.THROW)
    past_halfway = clip.ball[:, 0] * (1 - 2 * clip.teams[kicker]) > 0
    too_long = by_keeper & past_halfway & ~states["laws"]["keeper_may_kick_past_halfway"]
    _flag(tally, "law broken", stretch, out | handled | too_long)


def _restart_was_lawful(dead: Stretch) -> bool:
    state, clip = dead.states[-1], dead.clip
    pitch, team = state["pitch"], state["restart"]["team"]
    places, ball = clip.players[-1], clip.ball[-1]
    others = np.arange(len(places)) != state["restart"]["taker"]
    opponents = clip.teams != team
    up = places[:, 0] * (1 - 2 * team)
    on_goal_line = (up > pitch["length_m"] / 2 - 2) & (np.abs(places[:, 1]) < pitch["goal_width_m"])
    distance_m = 2.0 if state["phase"] == Phase.THROW_IN else pitch["restart_distance_m"]
    offending = opponents & ~on_goal_line & (lengths(places - ball) < distance_m - SLACK_M)
    box_edge = pitch["length_m"] / 2 - pitch["box_depth_m"] + SLACK_M
    level_with_box = np.abs(places[:, 1]) < pitch["box_width_m"] / 2 - SLACK_M
    if state["phase"] == Phase.KICK_OFF:
        offending |= others & (places[:, 0] * (1 - 2 * clip.teams) > SLACK_M)
    elif state["phase"] == Phase.GOAL_KICK:
        offending |= opponents & level_with_box & (up < -box_edge)
    elif state["phase"] == Phase.PENALTY:
        offending |= others & clip.outfield & level_with_box & (up > box_edge)
    on_spot = lengths(ball - (state["restart"]["x"], state["restart"]["y"])) < SLACK_M
    return bool(on_spot) and not offending.any()


def _touched_once(play: Stretch) -> bool:
    first_two = [event.player for event in play.events if event.kind in (*TOUCHES, EventKind.SAVE)][:2]
    return len(set(first_two)) == len(first_two)


def _check_offsides(stretch: Stretch, restart: Phase, tally: Measurements) -> None:
    """A pass received offside must be called, and one that is called must have been offside."""
    events = [event for event in stretch.events if event.kind in (*TOUCHES, EventKind.OFFSIDE)]
    for index, (played, ended) in enumerate(pairwise(events)):
        called = ended.kind == EventKind.OFFSIDE
        if played.kind not in KICKS or not (called or ended.kind == EventKind.RECEPTION):
            continue
        exempt = not stretch.states["laws"]["offside"][0] or (index == 0 and restart in NO_OFFSIDE_FROM)
        beyond_m = -np.inf if exempt else _beyond_line_m(stretch, played, ended)
        slack_m = SLACK_M if index else 4 * SLACK_M  # the first kick comes before the first frame
        if beyond_m < -slack_m if called else beyond_m > slack_m:
            tally.note("law broken", played.tick / TICKS_PER_S)


def _beyond_line_m(stretch: Stretch, played: Event, ended: Event) -> float:
    clip, ticks = stretch.clip, stretch.states["tick"]
    frame = float(np.interp(played.tick, ticks, np.arange(len(ticks))))
    earlier, later = clip.players[int(frame), :, 0], clip.players[min(int(frame) + 1, len(ticks) - 1), :, 0]
    direction = 1 - 2 * (played.team or 0)
    up = (earlier + (later - earlier) * (frame % 1)) * direction
    line = max(np.sort(up[clip.teams != played.team])[-2], played.x * direction, 0.0)
    return float(up[ended.player] - line)
