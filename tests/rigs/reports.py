"""Past sessions, as the coach is told of them, and a moment for a report to replay."""

from tests.rigs.history import MORNING
from trainer.bus.messages import Moment, MomentFrame, MomentPlayer, PastHabit, PastSession, Pitch

PITCH = Pitch(length_m=70, width_m=50)


def past_session(look_source="head", samples=20, **values):
    habits = {habit: PastHabit(value=value, samples=samples) for habit, value in values.items()}
    return PastSession(started_at=MORNING, look_source=look_source, habits=habits)


def moment(title="You said time, with a man on"):
    """One second. You face a pass from your own half, and then look round at the marker behind you."""
    teams = [("home", 8), ("home", 4), ("away", 6)]
    players = [(0, 0, 180, 0, 0), (-12, 2, 0, 0, 0), (3, -1, 180, 0, 0)]
    return Moment(
        kind="picture",
        clock_s=75,
        title=title,
        lesson="Their no. 6 was 3 m behind your left shoulder.",
        you=0,
        marked=2,
        at_s=0.8,
        players=[MomentPlayer(team=team, number=number, keeper=False) for team, number in teams],
        moves=["stand"],
        frames=[MomentFrame(ball=(2 * row - 11, 1, 0), players=players) for row in range(6)],
        gaze_deg=[175] * 8 + [-20] * 13,
    )
