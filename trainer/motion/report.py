"""Every figure of `trainer motion measure`."""

import numpy as np
from pydantic import BaseModel

from trainer.body.gltf import footballer_glb
from trainer.body.moves.baked import Baked, with_baked
from trainer.headset.renderer.world.footballer import Footballer
from trainer.motion.bake import Findings
from trainer.motion.gait_figures import PEOPLE, curve_errors_deg, timing
from trainer.motion.limbs import CURVES
from trainer.motion.match_figures import match_figures
from trainer.motion.signals import Floats


class Spread(BaseModel):
    median: float
    p90: float
    count: int

    @classmethod
    def of(cls, values: Floats | list[float]) -> "Spread":
        median, p90 = np.percentile(values, [50, 90])
        return cls(median=median, p90=p90, count=len(values))


class Gait(BaseModel):
    speed_mps: float
    move: str
    steps_per_minute: float
    contact_s: float


class Curves(BaseModel):
    move: str
    steps: int
    errors_deg: dict[str, float]


class Figures(BaseModel):
    gaits: list[Gait]
    skating_ratio: float
    gait_slip_mps: Spread
    timed_slip_mps: Spread
    gaps_m: dict[str, Spread]
    least_bend_deg: float
    backpedal_arm_deg: float
    curves: list[Curves]


class Report(BaseModel):
    built_in: Figures
    baked: Figures | None
    retarget_error_deg: float | None  # the mean, over the takes that hold a step or a kick


def report(baked: Baked | None, found: Findings | None, seed: int, minutes: float) -> Report:
    def figures(clips: Baked | None) -> Figures:
        moves, match = with_baked(clips), match_figures(Footballer(footballer_glb(clips)), seed, minutes)
        return Figures(
            gaits=[Gait(speed_mps=speed, **timing(moves, speed)._asdict()) for speed in PEOPLE],
            skating_ratio=match.skating_ratio,
            gait_slip_mps=Spread.of(match.gait_slips_mps),
            timed_slip_mps=Spread.of(match.timed_slips_mps),
            gaps_m={touch: Spread.of(gaps) for touch, gaps in sorted(match.gaps_m.items())},
            least_bend_deg=match.least_bend_deg,
            backpedal_arm_deg=match.backpedal_arm_deg,
            curves=[
                Curves(move=move, steps=steps, errors_deg=dict(zip(CURVES, errors.tolist(), strict=True)))
                for move, steps, errors in curve_errors_deg(moves, found.steps if found else [])
            ],
        )

    errors = list(found.errors_deg.values()) if found else []
    return Report(
        built_in=figures(None),
        baked=baked and figures(baked),
        retarget_error_deg=float(np.mean(errors)) if errors else None,
    )
