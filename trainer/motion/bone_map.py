"""Which of a take's joints are the footballer's."""

import tomllib
from pathlib import Path

from trainer.errors import UserError

MOST_BYTES = 65_536
_CMU = {
    "hip": "UpLeg",
    "knee": "Leg",
    "ankle": "Foot",
    "toe": "ToeBase",
    "shoulder": "Arm",
    "elbow": "ForeArm",
    "wrist": "Hand",
}
CMU_BONES = {
    f"{side}_{ours}": side.title() + theirs for side in ("left", "right") for ours, theirs in _CMU.items()
}


def read_bone_map(path: Path | None) -> dict[str, str]:
    """A joint that the file leaves out has its name in Carnegie Mellon's takes."""
    if path is None:
        return CMU_BONES
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise UserError(f"The bone map {path} is over {MOST_BYTES:,} bytes.")
        given = {ours.lower(): theirs for ours, theirs in tomllib.loads(content.decode("utf-8-sig")).items()}
    except OSError as error:
        raise UserError(f"Cannot read the bone map {path}: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        raise UserError(f'The bone map {path} is not UTF-8 TOML, as left_knee = "Shin.L": {error}.') from None
    for ours, theirs in given.items():
        if ours not in CMU_BONES:
            raise UserError(f"The bone map {path} has {ours!r}. Its keys are {', '.join(CMU_BONES)}.")
        if not isinstance(theirs, str):
            raise UserError(f"In the bone map {path}, {ours} must be a joint's name, in quotes.")
    return CMU_BONES | given
