"""What the footballer wears. Blue against orange survives every common colour blindness."""

from enum import IntEnum

from profiles.clubs import CLUBS

Colour = tuple[float, float, float]


class KitPart(IntEnum):
    SHIRT = 0
    TRIM = 1
    SHORTS = 2
    SOCKS = 3
    SHIN_GUARDS = 4
    BOOTS = 5
    SKIN = 6
    HAIR = 7
    NUMBER = 8
    SOLES = 9
    EYES = 10
    FEATURES = 11  # pupils, brows and mouth
    GLOVES = 12


def linear(srgb: str) -> Colour:
    red, green, blue = (
        level / 12.92 if level <= 0.04045 else ((level + 0.055) / 1.055) ** 2.4
        for level in (channel / 255 for channel in bytes.fromhex(srgb))
    )
    return red, green, blue


GRASS = linear("51833f")  # a bluer green would hide the home shirt from a tritan

# Hair always contrasts with skin: from across the pitch, that is what shows where a head points.
SKINS = [
    (linear(skin), linear(hair))
    for skin, hair in (
        ("d9a47c", "2b1d14"),
        ("a8704a", "120f0e"),
        ("f0c3a2", "6b3517"),
        ("6f452c", "e0cd98"),
        ("c68d62", "17130f"),
        ("ecb997", "46301c"),
        ("96603f", "0c0b0b"),
    )
]


def _kit(**worn: str) -> list[Colour]:
    colours = {"boots": "1b1c21", "soles": "e8e8e2", "eyes": "f4f2ec", "features": "1d1412", **worn}
    by_name = {name: linear(srgb) for name, srgb in colours.items()}
    by_name["skin"], by_name["hair"] = SKINS[0]
    by_name.setdefault("gloves", by_name["skin"])
    return [by_name[part.name.lower()] for part in KitPart]


_BLUE, _ICE, _NAVY, _WHITE = "1f6feb", "dcf5ff", "10285e", "f7f9fc"
_ORANGE, _INK = "ff9f1c", "1c1d24"

# One keeper is paler than everyone and the other darker, and each is trimmed in his team's colour.
KITS = {
    "home": _kit(shirt=_BLUE, trim=_WHITE, shorts=_WHITE, socks=_BLUE, shin_guards="6aa5ff", number=_WHITE),
    "away": _kit(shirt=_ORANGE, trim=_INK, shorts=_INK, socks=_ORANGE, shin_guards="ffc670", number=_INK),
    "home_keeper": _kit(
        shirt=_ICE, trim=_BLUE, shorts=_NAVY, socks=_ICE, shin_guards=_BLUE, number=_NAVY, gloves=_BLUE
    ),
    "away_keeper": _kit(
        shirt=_INK, trim=_ORANGE, shorts=_INK, socks=_INK, shin_guards=_ORANGE, number=_ORANGE, gloves=_WHITE
    ),
} | {
    f"away_{key}": _kit(**club.kit.model_dump(), socks=club.kit.shirt, shin_guards=club.kit.trim)
    for key, club in CLUBS.items()
}


def dressed(kit: str, skin: int) -> list[Colour]:
    """A colour for each part. Gloves of the kit's own skin colour are bare hands."""
    colours = KITS[kit]
    own = {KitPart.SKIN: SKINS[skin][0], KitPart.HAIR: SKINS[skin][1]}
    if colours[KitPart.GLOVES] == colours[KitPart.SKIN]:
        own[KitPart.GLOVES] = own[KitPart.SKIN]
    return [own.get(part, colours[part]) for part in KitPart]
