"""The overlay's colours, in linear light with an opacity."""

Ink = tuple[float, float, float, float]


def _ink(srgb: str, opacity: float = 1) -> Ink:
    red, green, blue = ((channel / 255) ** 2.2 for channel in bytes.fromhex(srgb))
    return red, green, blue, opacity


PLATE = _ink("0d1117", 0.97)
DARK = _ink("0d1117")
TRACK = _ink("39414d")
WHITE = _ink("ffffff")
QUIET = _ink("b4bfcc")
CUE = _ink("ffe600")
MARK = _ink("3fe0ff")  # of a player who is pointed out: like neither kit, nor the shoulder cue
EFFORT = _ink("c2185b")
GOOD = _ink("3ddbb0")
FAIR = _ink("f2cc60")
POOR = _ink("ff7b72")
CHOSEN = _ink("dbe9ff")
HOME = _ink("1f6feb")
AWAY = _ink("ff9f1c")
