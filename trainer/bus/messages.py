"""Every MQTT payload. Fields may be added; none is ever renamed or removed.

Positions are metres from the centre spot, home attacks +x, and +y is to its left.
Angles are positive to the left.
"""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from devices.status import DeviceState
from profiles.match import MAX_MINUTES, MAX_SEED
from profiles.names import (
    CueName,
    FootName,
    FormatName,
    LegsName,
    LevelName,
    PositionName,
    StyleName,
    TeamName,
)
from profiles.settings import MAX_REPS

Side = Literal["left", "right"]
SessionPhase = Literal["idle", "playing", "paused", "finished"]
HabitId = Literal[
    "scan_rate", "scan_timing", "shoulder_check", "body_shape", "back_foot", "first_touch", "release"
]
LookSource = Literal["head", "glance_buttons"]
Basis = Literal["published", "measured", "target"]
EffortCue = Literal["press", "run", "recover", "receive"]
DrillStage = Literal["waiting", "live", "judged", "replay"]
Axis = Annotated[float, Field(ge=-1, le=1)]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Message(Part):
    v: Literal[1] = 1


class Device(Part):
    state: DeviceState
    name: str | None = None
    problem: str | None = None
    fix: str | None = None


class DrillCard(Part):
    name: str = Field(description="Its `mode`.")
    title: str
    brief: str = Field(description="What to do, in one line.")


class Offer(Part):
    """The names that `start` can choose between at this station."""

    modes: list[str] = []
    workouts: list[str] = []
    riders: list[str] = Field(default=[], description="None who is private or locked, and none in a gym.")
    drills: list[DrillCard] = Field(default=[], description="Those of `modes` that are drills.")
    programmes: list[str] = []


class Status(Message):
    state: Literal["online", "offline", "lost"]
    devices: dict[str, Device] = {}
    loading: bool = Field(default=False, description="The engine is loading, and commands wait for it.")
    pedal_to_start: bool = Field(default=False, description="Pedalling starts a session.")
    offer: Offer = Offer()


class Score(Part):
    home: int = 0
    away: int = 0


class SessionChoices(Part):
    """What `start` and `trainer run` may choose. Anything left out keeps the station's setting."""

    mode: str | None = Field(default=None, max_length=40)
    format: FormatName | None = None
    level: LevelName | None = None
    opponent: StyleName | None = None
    position: PositionName | None = None
    foot: FootName | None = None
    team: TeamName | None = None
    seed: int | None = Field(default=None, ge=0, le=MAX_SEED)
    minutes: float | None = Field(default=None, gt=0, le=MAX_MINUTES)
    rider: str | None = Field(default=None, min_length=1, max_length=60)
    ftp: float | None = Field(default=None, ge=30, le=700, description="Functional threshold power, watts.")
    load_cap: float | None = Field(default=None, ge=30, le=2000, description="Watts. It can only be lowered.")
    workout: str | None = Field(default=None, min_length=1, max_length=255, description="A name, or `none`.")
    cues: CueName | None = None
    speed: int | None = Field(default=None, ge=1, le=5, description="Of Situations: 5 gives the least time.")
    legs: LegsName | None = Field(default=None, description="In a drill: the sprint tank, or as Outrider.")
    reps: int | None = Field(default=None, ge=1, le=MAX_REPS, description="Of a drill.")
    adapt: bool | None = Field(default=None, description="A drill keeps your success near 70%.")
    programme: str | None = Field(default=None, min_length=1, max_length=40, description="A name, or `none`.")


class WorkoutProgress(Part):
    name: str
    step: int = Field(description="From 1.")
    steps: int
    step_kind: str = Field(description="Such as `warm-up`, `effort`, `recovery` or `free-ride`.")
    step_left_s: int
    left_s: int
    next_target_w: int | None = Field(description="Null before a step with no target, and on the last.")
    cadence_rpm: list[int] | None = Field(default=None, description="The lowest and highest asked for.")
    text: str | None = Field(default=None, description="What the workout's author says just now.")


class RampTest(Part):
    ftp_w: int | None = Field(description="Null when the test did not count.")
    message: str


class Ride(Part):
    """The session's pedalling so far. Pauses are left out."""

    time_s: int
    work_kj: float
    average_power_w: int | None
    normalised_power_w: int | None
    intensity: float | None = Field(description="Normalised power over FTP.")
    stress: float | None = Field(description="An hour at FTP is 100.")
    w_prime_balance_kj: float = Field(description="The work left to spend above FTP.")
    w_prime_kj: float = Field(description="The same when fresh.")
    zones_s: list[int] = Field(description="The time in each power zone, from zone 1.")


class SituationsSummary(Part):
    best: int = 0
    good: int = 0
    bad: int = 0
    missed: int = 0
    streak: int = Field(default=0, description="Best or good answers in a row, up to now.")
    longest_streak: int = 0
    answer_s: float | None = Field(default=None, description="The median time taken.")


class RepVerdict(Part):
    success: bool
    reason: str


class DrillProgress(DrillCard):
    rep: int = Field(description="From 1: the one being waited for, played or judged.")
    reps: int
    stage: DrillStage = "waiting"
    starts_in_s: int | None = Field(default=None, description="Until the whistle, while `waiting`.")
    won: int = 0
    streak: int = Field(default=0, description="Reps won in a row, up to now.")
    results: list[bool] = Field(default=[], description="Of each rep so far.")
    verdict: RepVerdict | None = Field(default=None, description="Of the last rep judged.")
    can_replay: bool = Field(default=False, description="`replay` would show the last rep slowly.")
    difficulty: str = Field(default="", description="In words, such as `amateur` or `above amateur`.")
    best: int | None = Field(default=None, description="The most won before, in a run like this one.")
    new_best: bool = Field(default=False, description="This run is complete, and has won more.")


class ProgrammeProgress(Part):
    name: str
    parts: list[str] = Field(description="Their titles.")
    part: int = Field(description="The one now, from 1.")


class Tally(Part):
    """What a mode keeps count of, in `session` and in the history. Each is null in the other modes."""

    situations: SituationsSummary | None = None
    drill: DrillProgress | None = None


class Session(Message, Tally):
    id: str | None = Field(description="Null while idle.")
    phase: SessionPhase
    mode: str | None
    clock_s: float = 0
    score: Score = Score()
    settings: SessionChoices | None = Field(default=None, description="What this session is played with.")
    pause_reason: str | None = None
    pedals_are_legs: bool = Field(default=False, description="Power is pace; the AI steers unless you do.")
    recorded: bool = Field(default=False, description="It goes into the rider's history. A guest's does not.")
    new_rider: bool = Field(default=False, description="The name was unknown, and is stored from now on.")
    workout: WorkoutProgress | None = None
    ride: Ride | None = Field(default=None, description="Null until a bike has given power.")
    ramp_test: RampTest | None = Field(default=None, description="Set as soon as a ramp test has ended.")
    coached: bool = Field(default=True, description="False where the AI plays you: no ratings or cues.")
    saved_as: str | None = Field(default=None, description="The saved game's id, until more is played.")
    programme: ProgrammeProgress | None = None
    private: bool = Field(default=False, description="Keep it off any wall. `settings.rider` is then null.")


class Telemetry(Message):
    power_w: int | None
    cadence_rpm: float | None
    heart_rate_bpm: int | None
    head_yaw_deg: float | None = Field(description="From the recentred forward.")
    tank: float = Field(ge=0, le=1)
    load_w: int | None = Field(default=None, description="What the bike is asked for; null is light.")
    target_w: int | None = Field(default=None, description="The power that a workout asks the rider to hold.")
    zone: int | None = Field(default=None, description="The power zone of `power_w`, from 1.")


class Pitch(Part):
    length_m: float
    width_m: float


class FrameBall(Part):
    x_m: float
    y_m: float
    z_m: float
    owner: int | None


class FramePlayer(Part):
    id: int
    team: TeamName
    number: int
    keeper: bool
    x_m: float
    y_m: float
    facing_deg: float = Field(description="The torso, from +x.")
    gaze_deg: float = Field(description="The head, from +x.")
    burst: int = Field(description="0-100.")
    energy: int = Field(description="0-100, the ceiling of burst.")
    hips_deg: float = Field(default=0, description="The hips and legs, from +x.")
    move: str = Field(default="stand", description="The name of one of the footballer's glTF animations.")
    move_phase: float = Field(default=0, description="How far through it, 0-1.")
    in_focus: bool = Field(default=False, description="Near enough to the play to show an energy bar.")


class Cues(Part):
    arrow: Side | None = Field(default=None, description="The shoulder to check.")
    check: Side | None = Field(default=None, description="Set while CHECK! is showing.")
    effort: EffortCue | None = Field(default=None, description="From just before an effort until it ends.")
    strength: float = Field(default=1, description="0-1. The arrow and CHECK! fade as the habit improves.")


class Frame(Message):
    tick: int
    clock_s: float
    play: str = Field(description="`play`, `full_time`, or the restart being waited for, such as `throw_in`.")
    score: Score
    pitch: Pitch
    ball: FrameBall
    players: list[FramePlayer]
    you: int | None = Field(description="The id of the human's player.")
    view_deg: float = Field(description="The way the rider's recentred forward points, from +x.")
    cues: Cues


class Event(Message):
    kind: str = Field(
        description="Such as `pass`, `reception`, `goal` or `check`. Ignore kinds you do not know."
    )
    session: str
    tick: int
    clock_s: float
    team: TeamName | None = None
    player: int | None = None
    other: int | None = Field(
        default=None, description="A pass's receiver, a reception's passer, who was tackled."
    )
    x_m: float | None = None
    y_m: float | None = None
    side: Side | None = Field(default=None, description="The shoulder of a `check`.")
    rep: int | None = Field(default=None, description="The number of a `rep`, from 1.")
    success: bool | None = Field(default=None, description="Of a `rep`.")
    reason: str | None = Field(default=None, description="Of a `rep`.")


class Habit(Part):
    id: HabitId
    value: float | None = Field(description="Null when not measured.")
    unit: Literal["per_s", "share"]
    reference: float
    basis: Basis
    score: int | None = Field(description="0-100; null when not measured.")
    samples: int = Field(description="The receptions behind the value.")


class Ratings(Message):
    session: str = Field(description="Empty, with no habits, once the rider has left the station.")
    final: bool
    look_source: LookSource
    habits: list[Habit]


class PastHabit(Part):
    value: float
    samples: int


class PastSession(Part):
    started_at: datetime
    look_source: LookSource
    habits: dict[HabitId, PastHabit] = Field(description="Those that were measured.")


class Spot(Part):
    x_m: float
    y_m: float


class Scan(Part):
    before_s: float = Field(description="How long before the ball arrived.")
    gaze_deg: int = Field(description="The furthest the head got, from +x.")
    further_deg: int = Field(description="How far on from there a full shoulder check sees; otherwise 0.")
    well_timed: bool


class Mark(Part):
    """A habit's value is the sum of `credit` over the sum of `out_of`."""

    credit: int
    out_of: float
    good: bool = Field(description="This reception alone reaches the reference.")


class Reception(Part):
    """One pass received. Angles are from +x, as the ball arrived."""

    clock_s: float
    at: Spot
    passed_from: Spot
    ended_at: Spot = Field(description="Where the first touch and any carry took the ball.")
    attack_deg: int
    torso_deg: int
    gaze_deg: int
    foot: Side | None = Field(description="Null for the head or chest.")
    opponent_m: float | None = Field(description="To the nearest.")
    behind: Spot | None = Field(description="The nearest opponent behind the torso.")
    behind_seen: bool
    held_s: float
    allowed_s: float = Field(description="The time to release it in, under that pressure.")
    ending: str = Field(description="`played`, `lost`, `whistle`, `headed` or `miscontrolled`.")
    scans: list[Scan]
    marks: dict[HabitId, Mark] = Field(description="Only the habits that this reception counts towards.")


class Report(Message):
    """The coach's report, to be read with the same session's ratings. It is blank until that finishes."""

    session: str
    focus: HabitId | None = Field(default=None, description="The habit to work on; null on too little play.")
    tip: str = ""
    pitch: Pitch | None = Field(default=None, description="Null while the report is blank.")
    past: list[PastSession] = Field(default=[], description="The rider's earlier sessions, oldest first.")
    receptions: list[Reception] = []
    left_out: int = Field(default=0, description="How many earlier receptions there was no room for.")
    drill: DrillCard | None = Field(default=None, description="The one for `focus`; its brief says why.")


Grade = Literal["best", "good", "bad"]
PitchPoint = tuple[float, float]


class Ghost(Part):
    """One of the futures that a choice was valued on, five times a second from the situation's tick."""

    ball: list[tuple[float, float, float]]
    players: dict[int, list[PitchPoint]] = Field(description="By id: you, and those whom it involves.")


class Choice(Part):
    word: str = Field(description="Such as `THROUGH`. No two of a situation are the same.")
    start: PitchPoint = Field(description="Of its arrow.")
    end: PitchPoint
    target: int | None = Field(description="The team-mate it is meant for.")
    ghost: Ghost


class Answer(Part):
    word: str | None = Field(description="Null when time ran out, and the AI chose.")
    grade: Grade | Literal["missed"]
    took_s: float | None
    grades: dict[str, Grade] = Field(description="Of every choice, by its word.")
    reason: str


class Situation(Message):
    """Sent when the choices appear, and again with the answer."""

    session: str
    number: int
    tick: int
    seconds: float = Field(description="The time to answer in.")
    choices: list[Choice]
    answer: Answer | None = None


class Stick(Part):
    """Relative to the rider's view, which faces up the pitch until they turn it."""

    forward: Axis = 0
    left: Axis = 0


class Input(Message):
    """The rider's controls, from any device. Over MQTT they lapse unless refreshed."""

    model_config = ConfigDict(extra="forbid", validate_by_name=True, serialize_by_alias=True)

    move: Stick = Stick()
    body: Stick = Stick()
    open_body: bool = Field(
        default=False, description="Turn side-on, between the ball and the goal you attack."
    )
    look_deg: float | None = Field(
        default=None, ge=-180, le=180, description="Head yaw; null rests on the ball."
    )
    turn: Axis = Field(default=0, description="Turns the view, in snaps or smoothly as the rider has chosen.")
    face_upfield: bool = Field(default=False, description="Turns the view back up the pitch.")
    sprint: bool = False
    pass_: bool = Field(default=False, alias="pass")
    loft: bool = False
    shoot: bool = False
    tackle: bool = False


class Command(Message, SessionChoices):
    model_config = ConfigDict(extra="forbid")

    id: Annotated[str, Field(min_length=1, max_length=64)] | int
    action: str = Field(
        max_length=40,
        description="`start`, `pause`, `resume`, `stop`, `skip`, `choose`, `save`, `sign_in`, `sign_out`, "
        "or a mode's own.",
    )
    pin: str | None = Field(default=None, max_length=64, repr=False, description="For `sign_in`.")
    name: str | None = Field(default=None, min_length=1, max_length=80, description="For `save`.")
    situation: int | None = Field(default=None, description="For `answer`: its number.")
    choice: str | None = Field(default=None, max_length=20, description="For `answer`: the word.")
    expires_at: AwareDatetime | None = Field(default=None, description="It is refused if it arrives later.")


class Reply(Message):
    id: str | int | None = Field(description="The command's; null when it had none that could be read.")
    ok: bool
    error: str | None = None
    game: str | None = Field(default=None, description="After `save`, the saved game's id.")
