"""Plays a sighted rider through a scripted station, and notes what he hears."""

from dataclasses import dataclass, field
from math import dist

import numpy as np

from tests.rigs.sighted_games import through_the_station

PLAINLY = 1.5  # times the power


@dataclass
class HeardCall:
    text: str
    clock_s: float
    room_m: float | None = None  # to the nearest opponent, as the ball then reached him
    ahead_s: float | None = None


@dataclass
class Heard:
    messages: list = field(default_factory=list)
    calls: list = field(default_factory=list)
    game: object = None
    _shout: object = None

    @property
    def sounds(self):
        return list({sound.id: sound for each in self.messages for sound in each.started}.values())

    def note(self, told):
        self.messages += told.get("sound", [])
        if not told.get("frame"):
            return
        frame = told["frame"][-1]
        for hud in told.get("hud", []):
            if (text := hud.shout and hud.shout.text) and text != self._shout:
                self.calls.append(HeardCall(text, frame.clock_s))
            self._shout = text
        has_met = any(each.kind == "reception" and each.player == frame.you for each in told.get("event", []))
        call = next((each for each in reversed(self.calls) if each.text != "Here!"), None)
        if has_met and call and call.room_m is None:
            you, ahead_s = frame.players[frame.you], frame.clock_s - call.clock_s
            rivals = [(each.x_m, each.y_m) for each in frame.players if each.team != you.team]
            if ahead_s < 3:
                call.room_m, call.ahead_s = min(dist((you.x_m, you.y_m), each) for each in rivals), ahead_s


def heard_in(rider, seed, **choices):
    heard = Heard()
    heard.game = through_the_station(rider, seed, heard.note, **choices)
    return heard


def louder_ear(mixed):
    """Of samples with a column for each ear. None unless it is plain."""
    left, right = np.sum(np.square(mixed), axis=0)
    return "left" if left > PLAINLY * right else "right" if right > PLAINLY * left else None
