"""From a folder of takes to the clips that replace built-in moves."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from trainer.body.moves.baked import Baked, Clip
from trainer.motion.bake_gaits import bake_gaits
from trainer.motion.bake_kick import Strike, bake_kick, strikes_of
from trainer.motion.limbs import retarget_error_deg
from trainer.motion.retarget import retarget
from trainer.motion.signals import Floats
from trainer.motion.steps import Step, steps_of
from trainer.motion.takes import BadTakeError, read_take, takes_in

DECIMALS = 3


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
            take = retarget(read_take(path, bones))
        except BadTakeError as error:
            found.refused[str(path.relative_to(folder))] = str(error)
            continue
        steps, strikes = steps_of(take), strikes_of(take)
        found.steps += steps
        found.strikes += strikes
        if steps or strikes:
            found.errors_deg[take.name] = retarget_error_deg(take)
    return found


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
