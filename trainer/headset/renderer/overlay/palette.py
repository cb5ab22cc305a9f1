"""The overlay's colours, in linear light with an opacity."""

Ink = tuple[float, float, float, float]


def ink(srgb: str, opacity: float = 1) -> Ink:
    red, green, blue = ((channel / 255) ** 2.2 for channel in bytes.fromhex(srgb))
    return red, green, blue, opacity


PLATE = ink("0d1117", 0.97)
DARK = ink("0d1117")
TRACK = ink("39414d")
WHITE = ink("ffffff")
QUIET = ink("b4bfcc")
CUE = ink("ffe600")
MARK = ink("3fe0ff")  # of a player who is pointed out: like neither kit, nor the shoulder cue
EFFORT = ink("c2185b")
GOOD = ink("3ddbb0")
FAIR = ink("f2cc60")
POOR = ink("ff7b72")
CHOSEN = ink("dbe9ff")
HOME = ink("1f6feb")
AWAY = ink("ff9f1c")
