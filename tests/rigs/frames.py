"""Frames built by hand, for what draws them."""

from trainer.bus.messages import Cues, Frame, FrameBall, FramePlayer, Pitch, Score


def player(index, x_m=0, y_m=0, heading_deg=0, **fields):
    """Player 0 is the rider, and plays for home. The rest are away unless told."""
    usual = {"team": "away" if index else "home", "keeper": False, "burst": 100, "energy": 100}
    headings = dict.fromkeys(("hips_deg", "facing_deg", "gaze_deg"), heading_deg)
    return FramePlayer(**{"id": index, "number": index, "x_m": x_m, "y_m": y_m} | usual | headings | fields)


def frame(*players, tick=0, ball=(0, 300, 0), pitch=(105, 68), you=0, view_deg=0, **cues):
    return Frame(
        tick=tick,
        clock_s=0,
        play="play",
        score=Score(),
        pitch=Pitch(length_m=pitch[0], width_m=pitch[1]),
        ball=FrameBall(x_m=ball[0], y_m=ball[1], z_m=ball[2], owner=None),
        players=list(players),
        you=you,
        view_deg=view_deg,
        cues=Cues(**cues),
    )
