"""Tracked play written as a coach's whiteboard: who stands where, and where the ball is when."""

import numpy as np

from trainer.realism.tracking.raw_tracks import Label, RawTracks
from trainer.review.tours.importing import tracked_game

SPARE = {
    "us gk": (-50, 0),
    "us 2": (-40, 30),
    "us 3": (-40, -30),
    "them gk": (50, 0),
    "them 2": (44, 30),
    "them 3": (44, -30),
    "them 4": (44, 25),
}


def whiteboard(men, ball, us="home", seconds=8):
    """We attack +x here; for away the whole board is turned round. A path is {second: place}."""
    sides = {"us": us, "them": "away" if us == "home" else "home"}
    times, men = np.arange(seconds * 5 + 1) / 5, SPARE | men
    labels = [Label(sides[name.split()[0]], name.split()[1]) for name in men]
    paths = [path if isinstance(path, dict) else {0: path} for path in (*men.values(), ball)]
    places = [
        [np.interp(times, list(path), axis) for axis in zip(*path.values(), strict=True)] for path in paths
    ]
    positions = np.transpose(places, (2, 0, 1)) * (1 if us == "home" else -1)
    return RawTracks((*labels, Label("ball", "ball")), times, positions)


def board_game(men, ball, us="home", seconds=8):
    return tracked_game("Board", whiteboard(men, ball, us, seconds))


def who(game, team, number):
    return next(i for i, m in enumerate(game.about.cast.players) if (m.team, m.number) == (team, number))


def pass_to_8(marker):
    """Our 6 has it for four seconds, then plays it 15 m up the pitch to our 8."""
    men = {"us 6": (-15, 0), "us 8": (0, 0), "them 5": marker}
    return men, {0: (-14.5, 0), 4: (-14.5, 0), 5: (-0.5, 0)}
