"""The footballer's shape, at rest."""

import numpy as np

from trainer.body.kits import KitPart
from trainer.body.mesh_shapes import Ring, Surface, both_sides, loft, plate

# The shirt is flat at these depths, where the numbers go.
CHEST_Z, BACK_Z = 0.115, -0.105
_FACE_Z = 0.105

_SIX_SIDES = ((0.55, 0.95), (1, 0), (0.55, -0.95))
_EIGHT_SIDES = ((0.42, 1), (1, 0.42), (1, -0.42), (0.42, -1))
_TRUNK = ((0.64, 1), (0.97, 0.3), (1, -0.2), (0.7, -1))
_SKULL = ((0.62, 1), (0.96, 0.5), (1, -0.1), (0.8, -0.7), (0.33, -1))
_BOOT = ((0.45, 1), (1, 0.45), (0.85, -0.55), (0.5, -1))


def footballer() -> Surface:
    left = np.concatenate([_arm(), _leg(), _boot(), _half_face()])
    return np.concatenate([_trunk(), _neck(), _head(), both_sides(left)])


def _trunk() -> Surface:
    depth, middle = (CHEST_Z - BACK_Z) / 2, (CHEST_Z + BACK_Z) / 2
    side_stripe = (KitPart.SHIRT, KitPart.SHIRT, KitPart.TRIM, KitPart.SHIRT, KitPart.SHIRT)
    return loft(
        _TRUNK,
        [
            Ring(0.845, 0.07, 0.06, "hips", KitPart.SHORTS),
            Ring(0.92, 0.172, 0.108, "hips", KitPart.SHORTS, z=-0.008),
            Ring(0.995, 0.168, 0.108, "hips", side_stripe, z=-0.004),
            Ring(1.09, 0.148, 0.096, {"spine": 0.75, "hips": 0.25}, side_stripe),
            Ring(1.19, 0.163, depth - 0.003, "chest", side_stripe, z=middle - 0.003),
            Ring(1.31, 0.186, depth, "chest", KitPart.SHIRT, z=middle),
            Ring(1.425, 0.198, depth, "chest", KitPart.SHIRT, z=middle),
            Ring(1.482, 0.19, 0.07, "chest", KitPart.SHIRT, z=-0.006),
            Ring(1.518, 0.078, 0.068, "chest", KitPart.TRIM),
            Ring(1.542, 0.062, 0.058, "chest", KitPart.TRIM, z=-0.003),
        ],
    )


def _neck() -> Surface:
    return loft(
        _SIX_SIDES,
        [Ring(1.51, 0.054, 0.052, "neck", KitPart.SKIN), Ring(1.61, 0.05, 0.052, "head", KitPart.SKIN)],
    )


def _head() -> Surface:
    def hair_from(face: int) -> list[KitPart]:
        return [KitPart.SKIN] * face + [KitPart.HAIR] * (6 - face)

    return loft(
        _SKULL,
        [
            Ring(1.558, 0.045, 0.052, "head", KitPart.SKIN, z=0.044),
            Ring(1.605, 0.076, 0.09, "head", hair_from(3), z=_FACE_Z - 0.09),
            Ring(1.675, 0.086, 0.103, "head", hair_from(2), z=_FACE_Z - 0.103),
            Ring(1.738, 0.086, 0.103, "head", KitPart.HAIR, z=_FACE_Z - 0.103),
            Ring(1.748, 0.092, 0.112, "head", KitPart.HAIR, z=0.006),
            Ring(1.784, 0.074, 0.096, "head", KitPart.HAIR, z=0.011),
            Ring(1.8, 0.04, 0.056, "head", KitPart.HAIR, z=0.01),
        ],
    )


def _half_face() -> Surface:
    def mark(x: tuple[float, float], y: tuple[float, float], part: KitPart, proud: float) -> Surface:
        corners = ((x[0], y[0]), (x[1], y[0]), (x[1], y[1]), (x[0], y[1]))
        return plate([(across, up, _FACE_Z + proud) for across, up in corners], "head", part)

    bridge, tip, wing = (0, 1.695, _FACE_Z), (0, 1.648, _FACE_Z + 0.026), (0.017, 1.642, _FACE_Z)
    root, lobe, rim = (0.083, 1.665, 0.016), (0.083, 1.638, -0.004), (0.101, 1.69, -0.016)
    top = (0.083, 1.695, -0.002)
    return np.concatenate(
        [
            mark((0.016, 0.05), (1.676, 1.692), KitPart.EYES, 0.001),
            mark((0.024, 0.041), (1.676, 1.692), KitPart.FEATURES, 0.002),
            mark((0.013, 0.052), (1.701, 1.711), KitPart.FEATURES, 0.002),
            mark((0, 0.023), (1.613, 1.62), KitPart.FEATURES, 0.001),
            *(
                plate(corners, "head", KitPart.SKIN)
                for corners in (
                    (bridge, tip, wing),
                    (tip, (0, 1.64, _FACE_Z), wing),
                    (root, lobe, rim),
                    (root, rim, top),
                    (lobe, top, rim),
                )
            ),
        ]
    )


def _arm() -> Surface:
    upper, fore, hand = "upper_arm_left", "forearm_left", "hand_left"
    thumb = [
        Ring(0.815, 0.009, 0.009, hand, KitPart.GLOVES, 0.232, 0.062),
        Ring(0.885, 0.016, 0.018, hand, KitPart.GLOVES, 0.241, 0.02),
    ]
    arm = [
        Ring(0.755, 0.013, 0.03, hand, KitPart.GLOVES, 0.236),
        Ring(0.83, 0.026, 0.048, hand, KitPart.GLOVES, 0.247),
        Ring(0.905, 0.025, 0.029, {fore: 0.5, hand: 0.5}, KitPart.SKIN, 0.245),
        Ring(1.09, 0.043, 0.046, fore, KitPart.SKIN, 0.238),
        Ring(1.16, 0.04, 0.046, {upper: 0.5, fore: 0.5}, KitPart.SKIN, 0.235),
        Ring(1.255, 0.047, 0.053, upper, KitPart.TRIM, 0.226),
        Ring(1.285, 0.057, 0.063, upper, KitPart.SHIRT, 0.223),
        Ring(1.42, 0.063, 0.071, upper, KitPart.SHIRT, 0.205),
        Ring(1.478, 0.045, 0.054, {upper: 0.6, "chest": 0.4}, KitPart.SHIRT, 0.185),
    ]
    return np.concatenate([loft(_SIX_SIDES, arm), loft(((1, 0.7), (0.7, -1)), thumb)])


def _leg() -> Surface:
    thigh, shin, x = "thigh_left", "shin_left", 0.095
    guard = (KitPart.SHIN_GUARDS, KitPart.SHIN_GUARDS, KitPart.SOCKS, KitPart.SOCKS, KitPart.SOCKS)
    return loft(
        _EIGHT_SIDES,
        [
            Ring(0.08, 0.031, 0.036, {shin: 0.5, "foot_left": 0.5}, KitPart.SOCKS, x),
            Ring(0.17, 0.036, 0.042, shin, guard, x, 0.003),
            Ring(0.36, 0.056, 0.067, shin, KitPart.SOCKS, x, -0.003),
            Ring(0.41, 0.053, 0.058, shin, KitPart.TRIM, x, -0.007),
            Ring(0.445, 0.05, 0.054, shin, KitPart.SKIN, x, -0.003),
            Ring(0.5, 0.05, 0.06, {thigh: 0.5, shin: 0.5}, KitPart.SKIN, x, 0.005),
            Ring(0.57, 0.059, 0.064, thigh, KitPart.SKIN, x, 0.004),
            Ring(0.665, 0.07, 0.076, thigh, KitPart.SHORTS, x, 0.004),
            Ring(0.655, 0.083, 0.089, thigh, KitPart.SHORTS, x + 0.003, 0.003),
            Ring(0.85, 0.09, 0.101, thigh, KitPart.SHORTS, x - 0.002),
            Ring(0.97, 0.07, 0.085, {thigh: 0.4, "hips": 0.6}, KitPart.SHORTS, x - 0.008),
        ],
    )


def _boot() -> Surface:
    foot, x = "foot_left", 0.095
    flash = (KitPart.BOOTS, KitPart.BOOTS, KitPart.TRIM, KitPart.BOOTS, KitPart.BOOTS)
    return loft(
        _BOOT,
        [
            Ring(0, 0.046, 0.133, foot, KitPart.SOLES, x, 0.065),
            Ring(0.012, 0.05, 0.135, foot, KitPart.BOOTS, x, 0.065),
            Ring(0.042, 0.047, 0.122, foot, flash, x, 0.052),
            Ring(0.068, 0.043, 0.08, foot, KitPart.BOOTS, x, 0.016),
            Ring(0.1, 0.04, 0.052, foot, KitPart.BOOTS, x, -0.002),
        ],
    )
