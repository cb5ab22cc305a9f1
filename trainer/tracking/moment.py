"""What a clip shows at one frame, to someone who has not seen the frames after it."""

from dataclasses import replace

from sim.staging import Moment, Motion, TrackedPlayer
from trainer.tracking.clip import FRAME_S, Array, Clip
from trainer.tracking.touches import touches

MEMORY_FRAMES = round(20 / FRAME_S)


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


def _motion(path: Array) -> Motion:
    velocity = (path[-1] - path[-2:][0]) / FRAME_S
    return Motion(*path[-1].tolist(), *velocity.tolist())
