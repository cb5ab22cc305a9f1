"""Records whichever activity a station is playing, in case someone asks to save it."""

from collections.abc import Callable, Sequence
from functools import partial, singledispatch
from typing import Protocol

from profiles.settings import SessionSettings
from trainer.bus.messages import EffortCue
from trainer.modes.football.activity import FootballActivity
from trainer.modes.interface import Activity, Publication
from trainer.modes.result_text import result_in_brief
from trainer.review.frames import FRAME_TICKS
from trainer.review.recording.live import GameRecorder
from trainer.review.saved_game import MAX_NAME, SavedGame


class Recording(Protocol):
    @property
    def tick(self) -> int:
        """How far it has got. Two saves at one tick are the same game."""

    def on_news(self, news: Sequence[Publication]) -> None: ...

    def after_step(self, effort: EffortCue | None) -> None: ...

    def freeze(
        self, name: str | None, settings: SessionSettings, effort: EffortCue | None, *, final: bool
    ) -> Callable[[], SavedGame]:
        """All that the file needs is taken now, so that play can go on while another thread packs it."""


@singledispatch
def recording_of(activity: Activity) -> Recording | None:
    """Each sport that has a game file registers its recording here."""
    return None


@recording_of.register(FootballActivity)
class FootballRecording:
    def __init__(self, activity: FootballActivity) -> None:
        self._activity = activity
        self._recorder = GameRecorder(activity.game, activity.frame(None))

    @property
    def tick(self) -> int:
        return self._activity.snapshot.tick

    def on_news(self, news: Sequence[Publication]) -> None:
        self._recorder.on_news(told for _, told in news)

    def after_step(self, effort: EffortCue | None) -> None:
        if self.tick % FRAME_TICKS == 0:
            self._recorder.take(self._activity.frame(effort))

    def freeze(
        self, name: str | None, settings: SessionSettings, effort: EffortCue | None, *, final: bool
    ) -> Callable[[], SavedGame]:
        activity = self._activity
        report = activity.report(in_full=True)
        ratings = activity.ratings(final=final) if report else None
        game = self._recorder.copy(activity.live_frame(effort))
        return partial(game.saved, name or self._name(settings), "played", settings, ratings, report)

    def _name(self, settings: SessionSettings) -> str:
        goals, results = self._activity.score, self._activity.results()
        title = results.drill.title if results.drill else f"{settings.mode.capitalize()} {settings.format}"
        rest = f" {settings.level}, {result_in_brief(results) or f'{goals.home}-{goals.away}'}"
        return title[: MAX_NAME - len(rest)] + rest
