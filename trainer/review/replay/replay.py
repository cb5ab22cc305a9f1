"""A saved game played again from its recipe, on today's engine."""

from itertools import groupby

from pydantic import ValidationError

from profiles.match import MatchSetup
from profiles.settings import SessionSettings
from sim.codes import NOBODY
from sim.game import Game
from sim.inputs import LOG_ENTRY, logged_inputs
from trainer.body.frames import Frames, event
from trainer.bus.messages import Cues, Event, Frame
from trainer.errors import UserError
from trainer.modes.registry import football_mode
from trainer.review.recording.generate import NO_SESSION
from trainer.review.saved_game import ReplaySetup, SavedGame


class Replay:
    def __init__(self, saved: SavedGame) -> None:
        if saved.about.recipe is None:
            raise UserError("This game is tracked play: no engine played it, so there is nothing to replay.")
        self.recipe = saved.about.recipe
        self._game, self._frames = _set_up(self.recipe), Frames()
        self._log, self._you = saved.input_log, saved.frame_table.cast.you
        self.events: list[Event] = []

    @property
    def state_hash(self) -> str:
        return self._game.state_hash

    def play_to(self, tick: int) -> Frame:
        """Stops short if the game ends first, or the rider's inputs do."""
        game, now = self._game, self._game.state.tick
        if game.state.human.player == NOBODY:
            happened = game.step(ticks=max(tick - now, 0))
        else:
            inputs = logged_inputs(self._log[now * LOG_ENTRY.size : tick * LOG_ENTRY.size])
            happened = [each for held, run in groupby(inputs) for each in game.step(held, len(list(run)))]
        self.events += (event(each, NO_SESSION) for each in happened)
        return self._frames.of(game.snapshot()._replace(human=self._you), 0.0, Cues())


def _set_up(recipe: ReplaySetup) -> Game:
    """A played game goes through its mode, which may do more than kick off."""
    try:
        if recipe.settings is None:
            return Game(MatchSetup.model_validate(recipe.setup | {"seed": recipe.seed}))
        settings = SessionSettings.model_validate(recipe.settings | {"seed": recipe.seed})
        return football_mode(settings).set_up(recipe.seed)
    except ValidationError as error:
        problem = error.errors()[0]
        field = ".".join(map(str, problem["loc"]))[:60] or "setup"
        raise UserError(
            f"This version cannot set the game up again ({field}: {problem['msg']}). Its notes still open."
        ) from None
