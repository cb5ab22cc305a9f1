"""With pedals for legs, watts set the most pace you have. They never make the stick harder to handle."""

from math import sqrt

from profiles.outrider import OUTRIDER
from sim.constants import STICK_RUN_MPS
from sim.inputs import STICK_STEPS, EngineInput
from sim.legs import legs_mps
from sim.maths import lerp, ramp
from trainer.drilling.play import Play

FASTEST_RUN_PCT = round(100 * OUTRIDER.legs.sprint_effort)
NEARLY_OVER, ALL_THE_WAY = 0.9, 0.99  # of the stick's travel. Between them it asks for the rest of your pace


def paced(inputs: EngineInput, play: Play, *, may_sprint: bool) -> EngineInput:
    """The engine runs you at the stick's share of your legs, so this rescales the stick to the pace it means.

    Call it before the inputs are logged: a replay must not rescale them again.
    """
    if not play.match.human.outrider or inputs.sprint:
        return inputs
    if not may_sprint:
        inputs = inputs._replace(effort_pct=min(inputs.effort_pct, FASTEST_RUN_PCT))
    tilt = sqrt(inputs.move_x * inputs.move_x + inputs.move_y * inputs.move_y) / STICK_STEPS
    has_mps = legs_mps(play.match, play.you)
    if not tilt or not has_mps:
        return inputs
    push = lerp(min(STICK_RUN_MPS * tilt / has_mps, 1.0), 1.0, ramp(tilt, NEARLY_OVER, ALL_THE_WAY))
    return inputs._replace(
        move_x=round(inputs.move_x * push / tilt), move_y=round(inputs.move_y * push / tilt)
    )
