"""`hud`: what is shown over the play, already in words. It knows no sport, and a renderer only draws it."""

from typing import Literal

from pydantic import Field

from trainer.bus.messages.base import Message, Payload
from trainer.bus.messages.session import DrillProgress

Advice = Literal["Hold", "Push", "Ease"]


class Competitor(Payload):
    name: str
    points: int
    you: str | None = Field(default=None, description="On the rider's side, who they are, such as `no. 8`.")
    short: str | None = Field(default=None, description="A club's name in three letters.")
    colours: tuple[str, str] | None = Field(default=None, description="A club's shirt and numbers, as hex.")


class Scoreboard(Payload):
    home: Competitor
    away: Competitor
    clock: str

    @property
    def line(self) -> str:
        return f"{self.home.name} {self.home.points} - {self.away.points} {self.away.name}"


class Notice(Payload):
    text: str
    scorer: Literal["home", "away"] | None = Field(default=None, description="Set when it tells of a score.")
    is_final: bool = Field(default=False, description="It says that the game has been played out.")


class QuestionHud(Payload):
    number: int
    text: str
    options: list[str] = Field(description="From left to right.")
    seconds: float
    left: float = Field(description="The share of the time that is left, 0-1.")
    picked: str | None = None
    correct: str | None = Field(default=None, description="Set while the rider is shown what was there.")
    verdict: str | None = None
    player: int | None = Field(default=None, description="The one to point out meanwhile.")


class Shout(Payload):
    text: str
    player: int = Field(description="Show it over him, or at the edge of the view on his side.")
    strength: float = Field(description="0-1. It fades with the other cues.")


class ActivityHud(Payload):
    """The part that comes from what is being played."""

    scoreboard: Scoreboard | None = None
    notice: Notice | None = Field(default=None, description="Such as a restart, or why play has stopped.")
    call: str | None = Field(default=None, description="The effort to make now.")
    question: QuestionHud | None = Field(default=None, description="The game stands still for it.")
    shout: Shout | None = Field(default=None, description="What a team-mate is calling.")


class Figures(Payload):
    power_w: int | None = None
    target_w: int | None = None
    advice: Advice | None = Field(default=None, description="To meet the target.")
    heart_rate_bpm: int | None = None


class DrillHud(DrillProgress):
    rep_line: str
    tally: str
    verdict_line: str
    countdown: str | None = Field(description="Until the whistle, while `waiting`.")


class WorkoutHud(Payload):
    line: str = Field(description="All of it in brief.")
    step: str
    step_clock: str
    instruction: str
    outlook: str = Field(description="The next target, and the time left.")
    done: float = Field(description="The share of the steps, 0-1.")


class ProgrammeHud(Payload):
    place: str
    part: str
    next_part: str | None
    done: float = Field(description="The share of the parts, counting this one, 0-1.")


class Hud(Message, ActivityHud):
    headline: str | None = Field(
        default=None, description="In place of `notice`, where there is a menu and no room for warnings."
    )
    figures: Figures = Figures()
    drill: DrillHud | None = Field(default=None, description="It takes the scoreboard's place.")
    workout: WorkoutHud | None = None
    programme: ProgrammeHud | None = None
