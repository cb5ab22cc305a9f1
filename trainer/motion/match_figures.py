"""Feet and joints over a match, posed by the headset's own poser on every tick."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from profiles.match import MatchSetup
from sim.codes import DT, KICKS, TICKS_PER_S, EventKind, Foot
from sim.game import Game
from sim.view import Event
from trainer.body.frames import Frames
from trainer.body.skeleton import JOINT_INDEX, JOINTS
from trainer.bus.messages import Cues
from trainer.headset.renderer.world.balance import soles
from trainer.headset.renderer.world.footballer import Footballer
from trainer.headset.renderer.world.frame_arrays import FASTEST_PLAYER_MPS, Floats, FrameArrays
from trainer.headset.renderer.world.posing import Poser

BALL_RADIUS_M = 0.11
ON_GRASS_M = 0.006
# The skating ratio, as the literature on generated motion defines it.
SKATE_FPS, SKATE_M, SKATE_MPS = 20, 0.05, 0.5
TOUCHES = dict.fromkeys(KICKS, "strike") | {
    EventKind.RECEPTION: "reception",
    EventKind.RECOVERY: "reception",
    EventKind.TACKLE: "tackle",
    EventKind.TOUCH: "dribbling touch",
}
_PARENTS = [JOINT_INDEX[joint.parent or joint.name] for joint in JOINTS]
_KNEES, _ELBOWS, _ARMS = (
    [JOINT_INDEX[f"{bone}_{side}"] for side in ("left", "right")] for bone in ("shin", "forearm", "upper_arm")
)


class MatchFigures(NamedTuple):
    skating_ratio: float
    gait_slips_mps: Floats
    timed_slips_mps: Floats
    gaps_m: dict[str, list[float]]  # by the kind of touch
    least_bend_deg: float  # of any knee or elbow; negative is backwards
    backpedal_arm_deg: float  # the furthest that an upper arm is behind the chest


def posed_match(
    footballer: Footballer, seed: int, minutes: float
) -> Iterator[tuple[FrameArrays, list[Event], Floats]]:
    game, frames, poser, cues = (
        Game(MatchSetup(seed=seed, minutes=minutes)),
        Frames(),
        Poser(footballer),
        Cues(),
    )
    while not game.finished:
        events = list(game.step())
        frames.on_events(events)
        frame = FrameArrays.of(frames.of(game.snapshot(), 0.0, cues))
        yield frame, events, poser.joints(frame)


def match_figures(footballer: Footballer, seed: int, minutes: float) -> MatchFigures:
    ends, places, loops = [], [], []
    gaps: dict[str, list[float]] = defaultdict(list)
    least_bend, arm_behind, ball_z = 180.0, 0.0, 0.0
    for frame, events, joints in posed_match(footballer, seed, minutes):
        ends.append(soles(joints))
        places.append(frame.places)
        loops.append([move in footballer.cycles for move in frame.moves])
        for event in events:
            if event.kind in TOUCHES and (event.foot != Foot.NONE or event.kind == EventKind.TOUCH):
                gaps[TOUCHES[event.kind]].append(_touch_gap_m(ends[-1][event.player], event, ball_z))
        ball_z = frame.ball[2]
        bends = np.concatenate([pitches_deg(joints, _KNEES), -pitches_deg(joints, _ELBOWS)])
        least_bend = min(least_bend, bends.min())
        if backing := [row for row, move in enumerate(frame.moves) if move == "backpedal"]:
            arm_behind = max(arm_behind, pitches_deg(joints[backing], _ARMS).max())
    feet, path, looping = np.array(ends), np.array(places), np.array(loops)[1:]
    slips = _slips_mps(feet, path)
    down = np.isfinite(slips)
    return MatchFigures(
        _skating_ratio(feet, path),
        slips[down & looping],
        slips[down & ~looping],
        gaps,
        least_bend,
        arm_behind,
    )


def pitches_deg(joints: Floats, which: list[int]) -> Floats:
    """How far each of those bones, which hang at rest, has swung back from its parent's line."""
    parents, up = joints[:, [_PARENTS[joint] for joint in which], :3], joints[:, which][..., :3, 1]
    ahead, along = (up * parents[..., 2]).sum(axis=-1), (up * parents[..., 1]).sum(axis=-1)
    angles: Floats = np.degrees(np.arctan2(ahead, along))
    return angles


def gap_m(heel: Floats, toe: Floats, ball: Floats) -> float:
    """From the line between heel and toe to the ball's surface; 0 when they touch."""
    along = toe - heel
    nearest = heel + along * np.clip((ball - heel) @ along / (along @ along), 0, 1)
    return max(float(np.linalg.norm(ball - nearest)) - BALL_RADIUS_M, 0.0)


def _touch_gap_m(feet: Floats, event: Event, ball_z: float) -> float:
    """Of the foot that the engine names; for a dribbler's touch, the nearer."""
    ball = np.array([event.x, event.y, ball_z + BALL_RADIUS_M])
    return min(
        gap_m(foot[:, 0], foot[:, 1], ball) for foot in (feet[[event.foot - 1]] if event.foot else feet)
    )


def _steps(feet: Floats, path: Floats, seconds: float) -> tuple[Floats, Floats]:
    """Each heel's and toe's greater height and its speed, between frames. Nobody placed afresh is down."""
    heights = np.maximum(feet[1:, :, :, 2], feet[:-1, :, :, 2])
    heights[np.linalg.norm(np.diff(path, axis=0), axis=-1) > FASTEST_PLAYER_MPS * seconds] = np.inf
    return heights, np.linalg.norm(np.diff(feet[:, :, :, :2], axis=0), axis=3) / seconds


def _slips_mps(feet: Floats, path: Floats) -> Floats:
    """For each tick and player, of the foot that is down and slips most. A boot may pivot on either end."""
    heights, speeds = _steps(feet, path, DT)
    of_feet = np.where(heights < ON_GRASS_M, speeds, np.inf).min(axis=-1)
    slips: Floats = np.where(np.isfinite(of_feet), of_feet, -np.inf).max(axis=-1)
    return slips


def _skating_ratio(feet: Floats, path: Floats) -> float:
    every = TICKS_PER_S // SKATE_FPS
    heights, speeds = _steps(feet[::every], path[::every], 1 / SKATE_FPS)
    return float(((heights < SKATE_M) & (speeds > SKATE_MPS))[..., 1].any(axis=-1).mean())
