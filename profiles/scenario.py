"""A moment to play on from: where everyone is, who has the ball, and which player is you.

Places are metres from the centre spot. Home attacks +x, and +y is to its left.
"""

import re
import unicodedata
from collections.abc import Iterator
from math import hypot
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ModelWrapValidatorHandler,
    ValidationError,
    model_validator,
)
from pydantic_core import PydanticCustomError

from profiles.formations import line_up
from profiles.formats import FORMATS
from profiles.names import FormatName, TeamName

SCENARIO = "scenario"  # the mode that plays one
VERSION = 1
LONGEST_TITLE = 60
LONGEST_BRIEF = 100
RUN_OFF_M = 2.0  # how far outside the lines a player may be
FASTEST_PLAYER_MPS = 12.0
FASTEST_BALL_MPS = 40.0
HIGHEST_BALL_M = 40.0

_SHIRT = re.compile(r"(home|away)[\s:_-]*0?([0-9]{1,2})", re.IGNORECASE)
_OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "LRI", "RLI", "FSI"}
_CAUSES = {
    "missing": "is missing",
    "extra_forbidden": "is not a field. Check its spelling, or leave it out",
    "string_too_short": "is empty",
    "model_type": "must be an object, in { }",
}


def shirt(team: TeamName, number: int) -> str:
    return f"{team}:{number}"


def _as_shirt(value: object) -> str:
    if not isinstance(value, str) or not (read := _SHIRT.fullmatch(value.strip())):
        raise ValueError('give a team and a shirt number, like "home:8"')
    return shirt(TeamName(read[1].lower()), int(read[2]))


def _as_pair(value: object) -> object:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError("give two numbers, like [12.5, -3]")
    return value


def _as_line(value: object) -> object:
    if not isinstance(value, str):
        return value
    line = " ".join(value.split())
    if any(
        unicodedata.category(c) in ("Cc", "Cs") or unicodedata.bidirectional(c) in _OVERRIDES for c in line
    ):
        raise ValueError("take out the control characters")
    return line


def _lowered(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _optional(default: object = None, **more: Any) -> Any:
    """Left out while it has its default, which keeps a whole scenario within the size of a command."""
    return Field(default, exclude_if=lambda value: value == default, **more)


Tenths = Annotated[float, AfterValidator(lambda value: round(value, 1) + 0.0)]
Pair = Annotated[tuple[Tenths, Tenths], BeforeValidator(_as_pair)]
Shirt = Annotated[str, BeforeValidator(_as_shirt)]
Line = BeforeValidator(_as_line)
STILL = (0.0, 0.0)


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class ScenarioPlayer(_Part):
    number: int = Field(ge=1, le=99)
    keeper: bool = _optional(False)
    at_m: Pair
    velocity_mps: Pair = _optional(STILL)
    facing_deg: Tenths | None = _optional(ge=-360, le=360, description="Left of +x.")
    run_to_m: Pair | None = _optional(description="A run that he makes at the whistle.")
    usual_m: Pair | None = _optional(description="Where he mostly plays, which gives his role.")


class ScenarioTeam(_Part):
    formation: str | None = _optional(max_length=20)
    players: tuple[ScenarioPlayer, ...] = Field(max_length=max(name.a_side for name in FormatName))


class ScenarioBall(_Part):
    """Either `held_by`, perhaps with a pass to play, or loose `at_m`, perhaps on its way."""

    held_by: Shirt | None = _optional()
    pass_to: Shirt | None = _optional(description="A team-mate whom the holder passes to.")
    pass_to_m: Pair | None = _optional(description="A space that the holder passes into.")
    lofted: bool = _optional(False)
    at_m: Pair | None = _optional()
    velocity_mps: Pair = _optional(STILL)
    height_m: Tenths = _optional(0.0, ge=0, le=HIGHEST_BALL_M)
    rising_mps: Tenths = _optional(0.0, ge=-FASTEST_BALL_MPS, le=FASTEST_BALL_MPS)
    played_by: Shirt | None = _optional()
    meant_for: Shirt | None = _optional()

    @model_validator(mode="after")
    def _is_held_or_loose(self) -> Self:
        if (self.held_by is None) == (self.at_m is None):
            raise ValueError("give either `held_by` or `at_m`")
        own = {"held_by", "pass_to", "pass_to_m", "lofted"}
        if stray := [name for name in self.model_dump() if (name in own) != bool(self.held_by)]:
            raise ValueError(f"`{stray[0]}` is only for a ball {'`at_m`' if self.held_by else '`held_by`'}")
        if self.pass_to and self.pass_to_m:
            raise ValueError("give `pass_to` or `pass_to_m`, not both")
        if self.lofted and not self.has_a_pass:
            raise ValueError("`lofted` needs `pass_to` or `pass_to_m`")
        if self.meant_for and not self.played_by:
            raise ValueError("`meant_for` needs `played_by`")
        if hypot(*self.velocity_mps) > FASTEST_BALL_MPS:
            raise ValueError(f"it goes faster than {FASTEST_BALL_MPS:g} m/s")
        return self

    @property
    def has_a_pass(self) -> bool:
        return bool(self.pass_to or self.pass_to_m)


class Scenario(_Part):
    version: Literal[1]
    title: Annotated[str, Field(min_length=1, max_length=LONGEST_TITLE), Line]
    brief: Annotated[str, Field(max_length=LONGEST_BRIEF), Line] = _optional("", description="What to do.")
    format: Annotated[FormatName, BeforeValidator(_lowered)]
    offside: bool | None = _optional(description="Left out, the format's own law.")
    seconds: int = Field(20, ge=5, le=60, description="The longest that an attempt lasts.")
    you: Shirt
    ball: ScenarioBall
    home: ScenarioTeam
    away: ScenarioTeam

    @property
    def teams(self) -> dict[TeamName, ScenarioTeam]:
        return {TeamName.HOME: self.home, TeamName.AWAY: self.away}

    @property
    def players(self) -> dict[str, ScenarioPlayer]:
        """By shirt, home first."""
        return {shirt(name, p.number): p for name, team in self.teams.items() for p in team.players}

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        for problems in (self._of_the_teams, self._of_the_parts, self._of_the_places):
            if problem := next(problems(), None):
                raise ValueError(problem)
        return self

    @model_validator(mode="wrap")
    @classmethod
    def _says_the_first_fault(cls, value: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        """The same one line, whether it came in a file, a command or a request."""
        version = value.get("version") if isinstance(value, dict) else None
        if isinstance(version, int) and version > VERSION:
            problem = f"it has a later `version` than {VERSION}. Upgrade the trainer to play it"
        else:
            try:
                return validate(value)
            except ValidationError as error:
                problem = _first_fault(error)
        raise PydanticCustomError("scenario", "{problem}", {"problem": problem})

    def _of_the_teams(self) -> Iterator[str]:
        most = self.format.a_side - 1
        for name, team in self.teams.items():
            try:
                line_up(self.format, team.formation)
            except ValueError as error:
                yield f"{name}: {error}"
            numbers, keepers = [p.number for p in team.players], sum(p.keeper for p in team.players)
            for number in (number for number in numbers if numbers.count(number) > 1):
                yield f"two {name} players wear {number}. Give each his own number"
            if keepers > 1:
                yield f"{name} has {keepers} keepers. Give it one at most"
            if not 1 <= (outfield := len(numbers) - keepers) <= most:
                hint = ', or give its keeper "keeper": true' if outfield > most and not keepers else ""
                yield f"{name} has {outfield} outfield players. In {self.format}, give it 1 to {most}{hint}"

    def _of_the_parts(self) -> Iterator[str]:
        ball, players = self.ball, self.players
        named = {
            f"ball.{key}": getattr(ball, key) for key in ("held_by", "pass_to", "played_by", "meant_for")
        }
        for key, who in {"you": self.you, **named}.items():
            if who and who not in players:
                yield f"`{key}` is {who}, and there is no such player"
        if players[self.you].keeper:
            yield f"{self.you} is a keeper. Be an outfield player"
        if ball.held_by == self.you and ball.has_a_pass:
            yield "you have the ball, so the pass is yours to choose. Take the pass out"
        for passer, receiver in ((ball.held_by, ball.pass_to), (ball.played_by, ball.meant_for)):
            if passer and receiver and (passer == receiver or team_of(passer) != team_of(receiver)):
                yield f"{passer} passes to {receiver}. Give him a team-mate"

    def _of_the_places(self) -> Iterator[str]:
        pitch = FORMATS[self.format].pitch
        end, side = pitch.length_m / 2, pitch.width_m / 2
        places = [("the ball", self.ball.at_m, 0.0), ("the pass", self.ball.pass_to_m, 0.0)]
        for who, p in self.players.items():
            places += [(who, p.at_m, RUN_OFF_M), (f"the usual place of {who}", p.usual_m, RUN_OFF_M)]
            places += [(f"the run of {who}", p.run_to_m, 0.0)]
            if hypot(*p.velocity_mps) > FASTEST_PLAYER_MPS:
                yield f"{who} runs faster than {FASTEST_PLAYER_MPS:g} m/s"
        for what, at, beyond_m in places:
            if at and (abs(at[0]) > end + beyond_m or abs(at[1]) > side + beyond_m):
                yield (
                    f"{what} is off the pitch, at [{at[0]:g}, {at[1]:g}]. In {self.format}, give metres "
                    f"from the centre spot: x within {end:g} and y within {side:g}"
                )


def team_of(who: str) -> TeamName:
    return TeamName(who.partition(":")[0])


def _first_fault(error: ValidationError) -> str:
    faults = error.errors()
    fault = next(
        (each for each in faults if each["type"] == "extra_forbidden"), faults[0]
    )  # a slip of the pen
    path = "".join(f"[{part}]" if isinstance(part, int) else f".{part[:30]}" for part in fault["loc"])
    where, said = f"`{path[1:]}`" if path else "it", fault["msg"].removeprefix("Value error, ")
    if cause := _CAUSES.get(fault["type"]):
        return f"{where} {cause}"
    return f"{where}: {said[:1].lower()}{said[1:]}" if path else said
