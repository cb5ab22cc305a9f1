"""The scene's colours, in linear light."""

from trainer.bus.messages import FramePlayer

Colour = tuple[float, float, float]


def _linear(srgb: str) -> Colour:
    red, green, blue = ((channel / 255) ** 2.2 for channel in bytes.fromhex(srgb))
    return red, green, blue


SKY = _linear("a9cff0")
SURROUND = _linear("2a5530")
GRASS = (_linear("33733a"), _linear("3b7f42"))
WHITE = _linear("ffffff")
BLACK = _linear("16161a")
NET = _linear("c4ccd0")
BOARDS = _linear("39414d")
SKIN = _linear("d9a47c")
HAIR = _linear("2b1d14")
ARROW = _linear("ffe600")
EFFORT = _linear("c2185b")

# Blue against orange survives every common colour blindness. Keepers wear a pale shade of their team's.
_SHIRTS = {"home": _linear("1673d1"), "away": _linear("ffab2e")}
_KEEPER_SHIRTS = {"home": _linear("a5e6ff"), "away": _linear("fff0a0")}


def shirt(player: FramePlayer) -> Colour:
    return (_KEEPER_SHIRTS if player.keeper else _SHIRTS)[player.team]
