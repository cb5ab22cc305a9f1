"""Tracked positions, put through the motion director as a simulated game is."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sim.codes import HOME, TICKS_PER_S, Action, Phase, Role, Tell
from sim.view import BallView, Event, PlayerView, Snapshot
from trainer.body.frames import Frames
from trainer.bus.messages import Cues, Frame, Pitch
from trainer.realism.tracking.clip import FRAME_S, Array, Clip
from trainer.review.frames import FRAME_TICKS, FrameRecorder, FrameTable, LineupPlayer, column

FASTEST_MPS = 10.0  # anything quicker is the tracker jumping
SIDE_ON_MPS = (1.5, 4.0)  # slower, he faces the ball; faster, the way he runs
TURN_RAD_PER_S = 6.0
CARRYING_MPS = 1.0
FULL = 100.0


def tracked_frames(
    clip: Clip, pitch: Pitch, members: Sequence[LineupPlayer], owners: list[int | None], events: list[Event]
) -> FrameTable:
    """Tracking has no gaze, height or energy: heads follow torsos, the ball rolls and no bar is shown."""
    velocity, ball_velocity = _velocity(clip.players), _velocity(clip.ball)
    velocity *= FASTEST_MPS / np.maximum(np.linalg.norm(velocity, axis=-1, keepdims=True), FASTEST_MPS)
    facing = _facing(clip, velocity, owners)
    roles = [Role.KEEPER if member.keeper else Role.CENTRE_MID for member in members]
    teams, frames, at_tick = clip.teams.tolist(), Frames(), defaultdict(list)
    for event in events:
        at_tick[event.tick].append(event)

    def frame(index: int) -> Frame:
        tick, owner = index * FRAME_TICKS, owners[index]
        each = np.column_stack([clip.players[index], velocity[index], facing[index]]).tolist()
        players = tuple(
            PlayerView(
                i,
                teams[i],
                members[i].number,
                roles[i],
                x,
                y,
                vx,
                vy,
                rad,
                rad,
                Action.NONE,
                Tell.NONE,
                FULL,
                FULL,
            )
            for i, (x, y, vx, vy, rad) in enumerate(each)
        )
        (x, y), (vx, vy) = clip.ball[index].tolist(), ball_velocity[index].tolist()
        snapshot = Snapshot(
            tick=tick,
            clock_s=tick / TICKS_PER_S,
            half=1,
            phase=Phase.PLAY,
            score=(0, 0),
            length_m=pitch.length_m,
            width_m=pitch.width_m,
            possession=HOME if owner is None else teams[owner],
            ball=BallView(x, y, 0.0, vx, vy, owner, None),
            players=players,
            human=None,
            human_is_option=False,
        )
        frames.on_events(at_tick[tick])
        return frames.of(snapshot, 0.0, Cues())

    recorder = FrameRecorder(frame(0))
    for index in range(1, len(clip.ball)):
        recorder.take(frame(index))
    frame_table = recorder.table()
    column(frame_table.rows, "in_focus")[:] = 0
    return replace(frame_table, cast=frame_table.cast.model_copy(update={"players": tuple(members)}))


def _velocity(path: Array) -> Array:
    return np.asarray(np.gradient(path, FRAME_S, axis=0)) if len(path) > 1 else np.zeros_like(path)


def _facing(clip: Clip, velocity: Array, owners: list[int | None]) -> Array:
    """A guess, since a tracker sees a dot: between the ball and the way he runs, by how fast he goes."""
    to_ball, speed = clip.ball[:, None] - clip.players, np.linalg.norm(velocity, axis=-1)
    watching = np.arctan2(to_ball[..., 1], to_ball[..., 0])
    running = np.arctan2(velocity[..., 1], velocity[..., 0])
    facing: Array = watching + _wrapped(running - watching) * np.interp(speed, SIDE_ON_MPS, (0, 1))
    most = TURN_RAD_PER_S * FRAME_S
    for index, owner in enumerate(owners[1:], 1):
        if owner is not None and owner == owners[index - 1]:  # a ball at his feet has no steady bearing
            is_carrying = speed[index, owner] > CARRYING_MPS
            facing[index, owner] = running[index, owner] if is_carrying else facing[index - 1, owner]
        facing[index] = facing[index - 1] + _wrapped(facing[index] - facing[index - 1]).clip(-most, most)
    return _wrapped(facing)


def _wrapped(radians: Array) -> Array:
    return (radians + np.pi) % (2 * np.pi) - np.pi
