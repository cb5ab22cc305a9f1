"""Every MQTT payload. Fields may be added; none is ever renamed or removed.

Positions are metres from the centre spot, home attacks +x, and +y is to its left.
Angles are positive to the left.
"""

# ruff: noqa: F401
from trainer.bus.messages.base import DrillCard, HabitId, LookSource, Message, Payload, Pitch, Score, Side
from trainer.bus.messages.coaching import (
    Basis,
    Habit,
    Mark,
    Ratings,
    Reception,
    Report,
    ReportPoint,
    Scan,
)
from trainer.bus.messages.control import Axis, Command, ControlsMessage, Reply, Stick
from trainer.bus.messages.past import PastHabit, PastSession
from trainer.bus.messages.play import Cues, EffortCue, Event, Frame, FrameBall, FramePlayer
from trainer.bus.messages.question import Question, QuestionAnswer, QuestionKind
from trainer.bus.messages.reading import Measure, Moment, MomentFrame, MomentPlayer, Reading
from trainer.bus.messages.session import (
    DrillProgress,
    DrillStage,
    ModeResults,
    Next,
    ProgrammeProgress,
    RampTest,
    RepVerdict,
    Ride,
    SessionChoices,
    SessionMessage,
    SessionPhase,
    SituationsSummary,
    Today,
    WorkoutProgress,
)
from trainer.bus.messages.situation import Answer, Choice, Ghost, Grade, PitchPoint, Situation
from trainer.bus.messages.status import AvailableChoices, Device, HeartRate, Status, Telemetry
