"""Every MQTT payload. Fields may be added; none is ever renamed or removed.

Positions are metres from the centre spot, home attacks +x, and +y is to its left.
Angles are positive to the left.
"""

from trainer.bus.messages.base import DrillCard, Message, Part, Pitch, Score, Side
from trainer.bus.messages.coaching import (
    Basis,
    Habit,
    HabitId,
    LookSource,
    Mark,
    PastHabit,
    PastSession,
    Ratings,
    Reception,
    Report,
    Scan,
    Spot,
)
from trainer.bus.messages.control import Axis, Command, Input, Reply, Stick
from trainer.bus.messages.play import Cues, EffortCue, Event, Frame, FrameBall, FramePlayer
from trainer.bus.messages.session import (
    DrillProgress,
    DrillStage,
    ProgrammeProgress,
    RampTest,
    RepVerdict,
    Ride,
    Session,
    SessionChoices,
    SessionPhase,
    SituationsSummary,
    Tally,
    WorkoutProgress,
)
from trainer.bus.messages.situation import Answer, Choice, Ghost, Grade, PitchPoint, Situation
from trainer.bus.messages.status import Device, Offer, Status, Telemetry

__all__ = [
    "Answer",
    "Axis",
    "Basis",
    "Choice",
    "Command",
    "Cues",
    "Device",
    "DrillCard",
    "DrillProgress",
    "DrillStage",
    "EffortCue",
    "Event",
    "Frame",
    "FrameBall",
    "FramePlayer",
    "Ghost",
    "Grade",
    "Habit",
    "HabitId",
    "Input",
    "LookSource",
    "Mark",
    "Message",
    "Offer",
    "Part",
    "PastHabit",
    "PastSession",
    "Pitch",
    "PitchPoint",
    "ProgrammeProgress",
    "RampTest",
    "Ratings",
    "Reception",
    "RepVerdict",
    "Reply",
    "Report",
    "Ride",
    "Scan",
    "Score",
    "Session",
    "SessionChoices",
    "SessionPhase",
    "Side",
    "Situation",
    "SituationsSummary",
    "Spot",
    "Status",
    "Stick",
    "Tally",
    "Telemetry",
    "WorkoutProgress",
]
