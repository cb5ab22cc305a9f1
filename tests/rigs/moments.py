"""A report with moments, built by hand."""

from trainer.bus.messages import Measure, Moment, MomentFrame, MomentPlayer, Pitch, Reading, Report

YOU, PASSER, MARKER = range(3)
AT_S, LENGTH_S = 2.1, 3
MEAN_GAZE_DEG = -20  # from up the pitch, before the mistake
READING = Reading(
    picture=Measure(score=62, low=41, high=78, samples=12),
    choice=Measure(score=35, low=12, high=55, samples=20),
)


def moment(team="home", title="You turned into your marker"):
    """You jog up the pitch, watching a pass from ahead. Your marker is behind your left shoulder."""
    way, other = (1, "away") if team == "home" else (-1, "home")
    facing = 90 - 90 * way

    def frame(seconds):
        x, phase = 2 * seconds, round(130 * seconds) % 100
        places = (x, 0), (20, -4), (x - 2, 2)
        return MomentFrame(
            ball=(way * (20 - 4.5 * seconds), way * (1.3 * seconds - 4), 0),
            players=[(way * x, way * y, facing, 0, phase) for x, y in places],
        )

    return Moment(
        kind="choice",
        clock_s=75,
        title=title,
        lesson="Their no. 4 was tight on your left shoulder, and you had not looked there for 6 s.",
        you=YOU,
        marked=MARKER,
        at_s=AT_S,
        players=[
            MomentPlayer(team=side, number=n, keeper=False) for side, n in ((team, 8), (team, 9), (other, 4))
        ],
        moves=["jog"],
        frames=[frame(index / 5) for index in range(5 * LENGTH_S + 1)],
        gaze_deg=[facing - 30 + index // 2 for index in range(20 * LENGTH_S + 1)],
    )


def report(*moments):
    return Report(session="", pitch=Pitch(length_m=70, width_m=50), moments=list(moments))
