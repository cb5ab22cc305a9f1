"""Who is near enough to the play to show an energy bar."""

from math import hypot

from sim.codes import AWAY, HOME
from sim.view import Snapshot

NEAR_BALL_M = 12.0
EACH_TEAM = 2


def in_focus(snapshot: Snapshot) -> set[int]:
    """The man on the ball, the man it is going to, and each team's nearest two when they are close to it."""
    ball = snapshot.ball
    focus = {player for player in (ball.owner, ball.receiver) if player is not None}
    near = sorted(
        (away, p.team, p.id)
        for p in snapshot.players
        if (away := hypot(p.x - ball.x, p.y - ball.y)) < NEAR_BALL_M
    )
    for side in (HOME, AWAY):
        focus.update([player for _, team, player in near if team == side][:EACH_TEAM])
    return focus
