"""From a folder of takes to the clips that replace built-in moves."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from trainer.body.moves.baked import Baked, Clip
from trainer.motion.bake_gaits import bake_gaits
from trainer.motion.bake_kick import Strike, bake_kick, strikes_of
from trainer.motion.limbs import retarget_error_deg
from trainer.motion.retarget import Retargeted, retarget
from trainer.motion.signals import Floats
from trainer.motion.steps import Step, steps_of
from trainer.motion.takes import BadTakeError, read_take, takes_in

DECIMALS = 3
MOST_ERROR_DEG = 12  # a true take is within about 3, and one with joints mixed up is over 15


@dataclass
class Findings:
    """What a folder's takes hold."""

    steps: list[Step] = field(default_factory=list)
    strikes: list[Strike] = field(default_factory=list)
    errors_deg: dict[str, float] = field(default_factory=dict)  # of retargeting, by take
    refused: dict[str, str] = field(default_factory=dict)  # the cause, by file


def survey(folder: Path, bones: Mapping[str, str]) -> Findings:
    found = Findings()
    for path in takes_in(folder):
        try:
            _add(found, retarget(read_take(path, bones)))
        except BadTakeError as error:
            found.refused[str(path.relative_to(folder))] = str(error)
    return found


def _add(found: Findings, take: Retargeted) -> None:
    steps, strikes = steps_of(take), strikes_of(take)
    if not (steps or strikes):
        return
    if (error_deg := retarget_error_deg(take)) > MOST_ERROR_DEG:
        raise BadTakeError(f"the footballer's limbs would be {error_deg:.0f}° from his; check --bones")
    found.steps += steps
    found.strikes += strikes
    found.errors_deg[take.name] = error_deg


def bake(found: Findings) -> Baked:
    clips = [
        _clip(name, (step.take for step in steps), poses) for name, steps, poses in bake_gaits(found.steps)
    ]
    if found.strikes:
        take, poses = bake_kick(found.strikes)
        clips.append(_clip("shoot", [take], poses))
    return Baked(format=1, clips=tuple(clips))


def _clip(move: str, takes: Iterable[str], poses: Floats) -> Clip:
    return Clip(move=move, takes=tuple(sorted(set(takes))), keys=(poses.round(DECIMALS) + 0.0).tolist())
