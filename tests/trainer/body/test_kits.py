from itertools import combinations, product

import numpy as np
import pytest

from profiles.clubs import CLUBS
from trainer.body.kits import GRASS, KITS, SKINS, KitPart, dressed

TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
# Smith and Pokorny's long, medium and short cones.
TO_CONES = np.array([[0.15514, 0.54312, -0.03286], [-0.15514, 0.45684, 0.03286], [0, 0, 0.01608]]) @ TO_XYZ
# The cone that is missing, and a primary that looks the same without it.
DICHROMATS = {"protan": (0, (0, 0, 1)), "deutan": (1, (0, 0, 1)), "tritan": (2, (1, 0, 0))}
EYES = ["typical", *DICHROMATS]
PLAINLY_DIFFERENT = 25  # in CIELAB, where about 2 can just be seen


def seen(colour, eyes):
    """A dichromat's colours all lie in one plane through black, white and that primary."""
    if eyes == "typical":
        return np.array(colour)
    missing, primary = DICHROMATS[eyes]
    normal, cones = np.cross(TO_CONES @ (1, 1, 1), TO_CONES @ primary), TO_CONES @ colour
    cones[missing] -= normal @ cones / normal[missing]
    return np.linalg.solve(TO_CONES, cones).clip(0, 1)


def lab(colour):
    xyz = TO_XYZ @ colour / TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > (6 / 29) ** 3, np.cbrt(xyz), xyz * 841 / 108 + 4 / 29)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def difference(one, other, eyes):
    return np.linalg.norm(lab(seen(one, eyes)) - lab(seen(other, eyes)))


def test_the_simulation_confuses_what_a_deutan_confuses():
    red, green = (0.6, 0.05, 0.03), (0.05, 0.27, 0.02)
    assert difference(red, green, "typical") > 80
    assert difference(red, green, "deutan") < 5


@pytest.mark.parametrize("eyes", EYES)
def test_every_shirt_stands_apart_from_the_others(eyes):
    always = [KITS[name] for name in ("home", "home_keeper", "away_keeper")]
    opponents = [kit for kit in KITS.values() if kit not in always]
    for one, other in [*combinations(always, 2), *product(always, opponents)]:
        assert difference(one[KitPart.SHIRT], other[KitPart.SHIRT], eyes) > PLAINLY_DIFFERENT


@pytest.mark.parametrize("light", [0.56, 0.78])  # on the shaded and the sunny side of a standing player
@pytest.mark.parametrize("eyes", EYES)
def test_every_kit_stands_out_from_the_grass_by_its_shirt_or_its_shorts(eyes, light):
    for kit in KITS.values():
        shirt, shorts = (
            difference(light * np.array(kit[p]), GRASS, eyes) for p in (KitPart.SHIRT, KitPart.SHORTS)
        )
        assert max(shirt, shorts) > PLAINLY_DIFFERENT
        assert shirt > PLAINLY_DIFFERENT / 2


@pytest.mark.parametrize("eyes", EYES)
def test_numbers_show_on_shirts_and_hair_against_faces(eyes):
    for one, other in [*((kit[KitPart.SHIRT], kit[KitPart.NUMBER]) for kit in KITS.values()), *SKINS]:
        assert difference(one, other, eyes) > PLAINLY_DIFFERENT


def test_the_teams_differ_with_no_colour_at_all():
    for part in (KitPart.SHIRT, KitPart.SHORTS):
        assert abs(lab(KITS["home"][part])[0] - lab(KITS["away"][part])[0]) > 20


def test_every_club_differs_from_the_rider_with_no_colour_and_from_its_rivals_by_its_shirt():
    for key in CLUBS:
        assert lab(KITS["home"][KitPart.SHORTS])[0] - lab(KITS[f"away_{key}"][KitPart.SHORTS])[0] > 20
    assert len({(club.level, club.kit.shirt) for club in CLUBS.values()}) == len(CLUBS)


def test_only_keepers_wear_gloves():
    for name in KITS:
        assert (dressed(name, 3)[KitPart.GLOVES] != SKINS[3][0]) == name.endswith("keeper")
