"""A game made from a seed: the AI plays everyone, and the frames follow one player as `you`."""

import secrets
from typing import TYPE_CHECKING

from pydantic import ConfigDict, Field, ValidationInfo, field_validator
from pydantic_core import PydanticCustomError

from profiles.formations import objection_to_formation
from profiles.match import MAX_MINUTES, MAX_SEED, HumanSetup, MatchSetup, TeamSetup
from profiles.names import FormatName, LevelName, PositionName, StyleName
from profiles.settings import FORMATION_SETTINGS, FormationName
from sim.codes import TICKS_PER_S, EventKind
from trainer.body.frames import event
from trainer.bus.messages import Event, Payload
from trainer.review.frames import FRAME_TICKS
from trainer.review.recording.headless import HeadlessRecorder
from trainer.review.recording.live import RecordedGame
from trainer.review.saved_game import SavedGame

if TYPE_CHECKING:
    from sim.game import Game

SHORT_SEEDS = 1_000_000  # easy to read out and type in
MOST_DRAWS = 6
NO_SESSION = ""


class GameRequest(Payload):
    model_config = ConfigDict(extra="forbid")

    seed: int | None = Field(default=None, ge=0, le=MAX_SEED, description="Left out, one is drawn.")
    format: FormatName = FormatName.ELEVEN
    formation: FormationName | None = Field(default=None, description="Left out, the format's default.")
    opponent_formation: FormationName | None = None
    offside: bool | None = Field(default=None, description="Left out, the format's own law.")
    level: LevelName = LevelName.PRO
    opponent: StyleName = StyleName.BALANCED
    position: PositionName = PositionName.CENTRE_MID
    minutes: float = Field(default=2, gt=0, le=MAX_MINUTES)

    @field_validator(*FORMATION_SETTINGS)
    @classmethod
    def _suits_the_format(cls, formation: str | None, given: ValidationInfo) -> str | None:
        if "format" in given.data and (objection := objection_to_formation(given.data["format"], formation)):
            raise PydanticCustomError("formation", "{objection}", {"objection": objection})
        return formation


def make_game(wanted: GameRequest) -> SavedGame:
    setup = MatchSetup(
        seed=wanted.seed or 0,
        format=wanted.format,
        minutes=wanted.minutes,
        home=TeamSetup(level=wanted.level, formation=wanted.formation),
        away=TeamSetup(level=wanted.level, style=wanted.opponent, formation=wanted.opponent_formation),
        offside=wanted.offside,
    )
    if wanted.seed is None:  # A short game can pass him by, which leaves nothing of his to review.
        for _ in range(MOST_DRAWS):
            setup = setup.model_copy(update={"seed": secrets.randbelow(SHORT_SEEDS)})
            if _is_passed_to(setup, wanted.position):
                break
    return record_whole_game(setup, wanted.position)


def record_whole_game(setup: MatchSetup, position: PositionName) -> SavedGame:
    """`position` only chooses whom to follow: the game is the same from every one."""
    game, you = _kick_off(setup, position)
    recorder = HeadlessRecorder(game.snapshot(), you)
    story: list[Event] = []
    while not game.finished:
        events = game.step(ticks=FRAME_TICKS)
        story += (event(happened, NO_SESSION) for happened in events)
        recorder.take(game.snapshot(), events)
    recorded = RecordedGame.of(game, [recorder.table()], story)
    return recorded.saved(f"{setup.format} {setup.home.level}, seed {setup.seed}", "generated")


def _is_passed_to(setup: MatchSetup, position: PositionName) -> bool:
    game, you = _kick_off(setup, position)
    while not game.finished:
        if any(e.kind == EventKind.RECEPTION and e.player == you for e in game.step(ticks=5 * TICKS_PER_S)):
            return True
    return False


def _kick_off(setup: MatchSetup, position: PositionName) -> tuple["Game", int | None]:
    from sim.game import Game  # numba: too slow to load just to read what is wanted

    return Game(setup), Game(
        setup.model_copy(update={"human": HumanSetup(position=position)})
    ).snapshot().human
