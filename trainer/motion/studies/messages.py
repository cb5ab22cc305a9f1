"""A study as the page gets it."""

from typing import Literal

from profiles.names import LevelName
from trainer.bus.messages import Frame, Payload
from trainer.motion.studies.catalogue import SITUATIONS

MOST_EXAMPLES = 1000


class StudyEntry(Payload):
    id: str
    group: str
    title: str
    watch: str

    @classmethod
    def of(cls, name: str) -> "StudyEntry":
        group, title, watch = SITUATIONS[name][:3]
        return cls(id=name, group=group, title=title, watch=watch)


class StudyClip(Payload):
    level: LevelName
    player: int  # whom it is about
    key_frame: int  # the touch, or the moment that it was chosen for
    heading_deg: float  # his front, for the camera
    goes: Literal["left", "right"] | None  # which half of the goal a shot is heading for, to the keeper
    frames: list[Frame]  # one a tick, of him and those near him


class Study(Payload):
    entry: StudyEntry
    example: int
    clips: list[StudyClip]  # side by side; they have the same length and key frame


class Studies(Payload):
    entries: list[StudyEntry]
