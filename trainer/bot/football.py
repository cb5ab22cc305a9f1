"""The bot in one session of football, whatever its mode."""

from collections.abc import Iterable

from devices.headset.interface import HeadsetState
from trainer.bot.bot import Bot
from trainer.bot.practising import Practiser
from trainer.bus.messages import Command, Message
from trainer.modes.football.activity import FootballActivity
from trainer.modes.football.drill_mode import DrillMode
from trainer.modes.interface import Activity


class FootballBot:
    """Call each method at most once a tick."""

    def __init__(self, football: FootballActivity, skill: float, seed: int) -> None:
        self._football, mode = football, football.mode
        self._bot = Bot(skill, seed, mode.settings.ftp, outrider=mode.pedals_are_legs)
        self._practiser = Practiser(mode) if isinstance(mode, DrillMode) else None
        self._rides_to_the_load = mode.pedals_are_legs or not mode.is_coached or self._practiser is not None

    def headset_state(self) -> HeadsetState:
        football = self._football
        if football.is_asking:
            return self._bot.wait()
        taught = self._practiser.hands(football.snapshot) if self._practiser else None
        if not football.mode.is_coached:  # the AI plays the body
            return HeadsetState()
        state = self._bot.act(football.snapshot, football.cues, taught, football.view_turned_deg)
        if self._practiser is None or self._practiser.look_deg is None:
            return state
        return HeadsetState(head_yaw_deg=self._practiser.look_deg, left=state.left, right=state.right)

    def command(self, news: Iterable[Message]) -> Command | None:
        return self._bot.command(self._football.snapshot, news)

    def pedalling(self, load_share: float | None, *, in_a_workout: bool) -> tuple[int, float, int]:
        is_led = self._rides_to_the_load or in_a_workout
        return self._bot.pedalling(self._football.snapshot, load_share if is_led else None)


def bot_for(activity: Activity, skill: float, seed: int) -> FootballBot | None:
    """None for a sport that he cannot play."""
    return FootballBot(activity, skill, seed) if isinstance(activity, FootballActivity) else None
