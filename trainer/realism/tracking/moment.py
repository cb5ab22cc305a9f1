"""What a clip shows at one frame, to someone who has not seen the frames after it."""

from dataclasses import replace

import numpy as np

from profiles.formats import FORMATS
from profiles.names import FormatName
from sim.codes import AWAY, HOME
from sim.staging import Moment, Motion, TrackedPlayer
from trainer.realism.tracking.clip import FRAME_S, Array, Clip
from trainer.realism.tracking.touches import touches

MEMORY_FRAMES = round(20 / FRAME_S)
CHANGE_FRAMES = 1  # over which acceleration is taken
OFF_HIS_LINE = 0.15  # of the way from his goal to the ball


def moment_at(clip: Clip, frame: int) -> Moment:
    """In the first frame nobody has been seen to move, so everyone starts from rest."""
    seen = slice(max(frame - MEMORY_FRAMES, 0), frame + 1)
    past = replace(clip, players=clip.players[seen], ball=clip.ball[seen])
    usual = past.players.mean(axis=0).tolist()
    players = [
        TrackedPlayer(int(team), not outfield, _motion(past.players[:, i]), *usual[i])
        for i, (team, outfield) in enumerate(zip(clip.teams, clip.outfield, strict=True))
    ]
    touched = touches(past)
    return Moment(players, _motion(past.ball), touched[-1][1] if touched else None)


def with_keepers(moment: Moment, game_format: FormatName) -> Moment:
    """The engine needs both. One who is out of shot is added after the rest, where keepers stand."""
    players, ball = list(moment.players), moment.ball
    for team, end in ((HOME, -1), (AWAY, 1)):
        if not any(player.keeper and player.team == team for player in players):
            goal_x = end * FORMATS[game_format].pitch.length_m / 2
            x, y = goal_x + OFF_HIS_LINE * (ball.x - goal_x), OFF_HIS_LINE * ball.y
            players.append(TrackedPlayer(team, True, Motion(x, y), x, y))
    return moment._replace(players=players)


def _motion(path: Array) -> Motion:
    velocities = np.diff(path[-CHANGE_FRAMES - 2 :], axis=0) / FRAME_S
    if not len(velocities):
        return Motion(*path[-1].tolist())
    acceleration = (velocities[-1] - velocities[0]) / (CHANGE_FRAMES * FRAME_S)
    return Motion(*path[-1].tolist(), *velocities[-1].tolist(), *acceleration.tolist())
