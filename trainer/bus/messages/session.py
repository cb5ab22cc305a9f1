"""`session`: what is being played, and how far it has got."""

from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from profiles.match import MAX_MINUTES, MAX_SEED
from profiles.names import (
    CueName,
    FootName,
    FormatName,
    IntensityName,
    LegsName,
    LevelName,
    PositionName,
    StyleName,
    TeamName,
)
from profiles.scenario import SCENARIO, Scenario
from profiles.settings import MAX_REPS, AnyCase, FormationName
from trainer.bus.messages.base import DrillCard, Message, Payload, Score

SessionPhase = Literal["idle", "playing", "paused", "finished"]
DrillStage = Literal["waiting", "live", "judged", "replay"]


class SessionChoices(Payload):
    """What `start` and `trainer run` may choose. Anything left out keeps the station's setting."""

    mode: str | None = Field(default=None, max_length=40)
    format: Annotated[FormatName, AnyCase] | None = None
    formation: FormationName | None = Field(
        default=None, description="Your team's: one of the format's, from `offer.formations` in `status`."
    )
    opponent_formation: FormationName | None = None
    offside: bool | None = Field(default=None, description="If nobody chooses, the format's own law.")
    level: Annotated[LevelName, AnyCase] | None = None
    opponent: Annotated[StyleName, AnyCase] | None = None
    position: Annotated[PositionName, AnyCase] | None = None
    foot: Annotated[FootName, AnyCase] | None = None
    team: Annotated[TeamName, AnyCase] | None = None
    seed: int | None = Field(default=None, ge=0, le=MAX_SEED)
    minutes: float | None = Field(default=None, gt=0, le=MAX_MINUTES)
    rider: str | None = Field(default=None, min_length=1, max_length=60)
    ftp: float | None = Field(default=None, ge=30, le=700, description="Functional threshold power, watts.")
    load_cap: float | None = Field(default=None, ge=30, le=2000, description="Watts. It can only be lowered.")
    workout: str | None = Field(default=None, min_length=1, max_length=255, description="A name, or `none`.")
    cues: Annotated[CueName, AnyCase] | None = None
    questions: bool | None = Field(default=None, description="Now and then, ask what you saw.")
    intensity: Annotated[IntensityName, AnyCase] | None = Field(default=None, description="Of Outrider.")
    speed: int | None = Field(default=None, ge=1, le=5, description="Of Situations: 5 gives the least time.")
    legs: Annotated[LegsName, AnyCase] | None = Field(
        default=None, description="In a drill or a scenario: the sprint tank, or as Outrider."
    )
    reps: int | None = Field(default=None, ge=1, le=MAX_REPS, description="Of a drill or a scenario.")
    adapt: bool | None = Field(default=None, description="A drill keeps your success near 70%.")
    programme: str | None = Field(default=None, min_length=1, max_length=40, description="A name, or `none`.")
    scenario: Scenario | None = Field(default=None, description="What a scenario file holds.")

    @model_validator(mode="before")
    @classmethod
    def _a_scenario_means_its_mode(cls, given: Any) -> Any:
        is_implied = isinstance(given, dict) and given.get("scenario") and not given.get("mode")
        return given | {"mode": SCENARIO} if is_implied else given


class WorkoutProgress(Payload):
    name: str
    step: int = Field(description="From 1.")
    steps: int
    step_kind: str = Field(description="Such as `warm-up`, `effort`, `recovery` or `free-ride`.")
    step_left_s: int
    left_s: int
    next_target_w: int | None = Field(description="Null before a step with no target, and on the last.")
    cadence_rpm: list[int] | None = Field(default=None, description="The lowest and highest asked for.")
    text: str | None = Field(default=None, description="What the workout's author says just now.")


class RampTest(Payload):
    ftp_w: int | None = Field(description="Null when the test did not count.")
    message: str


class Ride(Payload):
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


class SituationsSummary(Payload):
    best: int = 0
    good: int = 0
    bad: int = 0
    missed: int = 0
    streak: int = Field(default=0, description="Best or good answers in a row, up to now.")
    longest_streak: int = 0
    answer_s: float | None = Field(default=None, description="The median time taken.")


class RepVerdict(Payload):
    success: bool
    reason: str


class DrillProgress(DrillCard):
    rep: int = Field(description="From 1: the one being waited for, played or judged.")
    reps: int
    open_ended: bool = Field(default=False, description="It goes on until stopped, and `reps` follows `rep`.")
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


class ProgrammeProgress(Payload):
    name: str
    parts: list[str] = Field(description="Their titles.")
    part: int = Field(description="The one now, from 1.")


class ModeResults(Payload):
    """What a mode keeps count of, in `session` and in the history. Each is null in the other modes."""

    situations: SituationsSummary | None = None
    drill: DrillProgress | None = Field(default=None, description="Of a drill or a scenario.")


class SessionMessage(Message, ModeResults):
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
    did_you_mean: str | None = Field(default=None, description="A stored rider close to a new rider's name.")
    workout: WorkoutProgress | None = None
    ride: Ride | None = Field(default=None, description="Null until a bike has given power.")
    ramp_test: RampTest | None = Field(default=None, description="Set as soon as a ramp test has ended.")
    coached: bool = Field(default=True, description="False where the AI plays you: no ratings or cues.")
    saved_as: str | None = Field(default=None, description="The saved game's id, until more is played.")
    programme: ProgrammeProgress | None = None
    private: bool = Field(default=False, description="Keep it off any wall. `settings.rider` is then null.")
    gentle: bool = Field(default=False, description="No FTP was given, so the load cap is at most 150 W.")
    bot: bool = Field(default=False, description="A bot works the simulated headset.")
    occupied: bool = Field(
        default=False, description="Someone is signed in or named, or is in a session or a programme's break."
    )


class Today(Payload):
    """What there is for the rider: their plan's day, or else a workout from intervals.icu."""

    title: str
    why: str
    programme: str | None = Field(default=None, description="The one that rides it. Null if no ride is due.")
    minutes: int | None = Field(default=None, description="At most.")
    fixture: str | None = Field(default=None, description="In words: what `league-match` would play.")
    workout: str | None = Field(default=None, description="The name of what `planned-workout` would ride.")


class Next(Message):
    """What the pedals, or a `start` that chooses nothing, would play."""

    settings: SessionChoices = Field(description="Every value, wherever it comes from.")
    chosen: SessionChoices = Field(description="Those of them that a person chose.")
    gentle: bool = Field(description="No FTP has been given, so the load cap is at most 150 W.")
    on_pedals: bool = Field(description="Pedalling starts it, but after a session only once it is chosen.")
    in_gym: bool = Field(description="A kiosk keeps the riders, and joining needs a PIN.")
    problem: str | None = Field(default=None, description="Why it would not start.")
    today: Today | None = Field(default=None, description="Null with no plan, season or planned workout.")
