"""Puts the bot on whichever devices are simulated."""

from contextlib import suppress

from devices.bike.interface import Bike
from devices.bike.simulated import SimulatedBike
from devices.headset.interface import Headset, HeadsetState
from devices.headset.simulated import SimulatedHeadset
from profiles.settings import Settings
from trainer.bot.bot import Bot
from trainer.bot.practising import Practiser
from trainer.errors import UserError
from trainer.modes.football.activity import FootballActivity
from trainer.modes.football.drill_mode import DrillMode
from trainer.station.session.session import Session

EASY_SHARE_OF_FTP = 0.45
EASY_CADENCE_RPM = 75.0
EASY_HEART_RATE_BPM = 100


class BotDriver:
    def __init__(self, settings: Settings, bike: Bike | None, headset: Headset | None) -> None:
        self._skill = settings.bot_skill
        self._ftp_w = settings.ftp
        self._bike = bike if isinstance(bike, SimulatedBike) else None
        self._headset = headset if isinstance(headset, SimulatedHeadset) else None
        self._bot: Bot | None = None
        self._practiser: Practiser | None = None
        self._session: Session | None = None

    def drive(self, session: Session | None) -> None:
        if session and session is not self._session:
            self._session, self._ftp_w = session, session.settings.ftp
            self._bot = Bot(self._skill, session.seed, self._ftp_w, outrider=session.pedals_are_legs)
            self._practiser = Practiser(session.mode) if isinstance(session.mode, DrillMode) else None
        football = session and session.activity
        if not (
            self._bot and session and session.phase == "playing" and isinstance(football, FootballActivity)
        ):
            self._rest()
            return
        if self._headset:
            is_in_the_body = session.mode.is_coached
            taught = self._practiser.hands(football.snapshot) if self._practiser else None
            self._headset.play(
                self._bot.act(football.snapshot, football.cues, taught) if is_in_the_body else HeadsetState()
            )
            _answer(self._bot, session, football)
        if self._bike:
            self._bike.pedal(*self._bot.pedalling(football.snapshot, _share_to_ride_at(session)))

    def _rest(self) -> None:
        if self._headset:
            self._headset.play(HeadsetState())
        if self._bike:
            self._bike.pedal(round(self._ftp_w * EASY_SHARE_OF_FTP), EASY_CADENCE_RPM, EASY_HEART_RATE_BPM)


def _answer(bot: Bot, session: Session, football: FootballActivity) -> None:
    """He leaves it to a person as soon as one tries."""
    command = bot.command(football.snapshot, [post.message for post in session.news])
    if command and not session.has_been_commanded:
        with suppress(UserError):  # too late, as anyone may be
            football.handle_command(command)


def _share_to_ride_at(session: Session) -> float | None:
    load = session.ride.load
    is_led_by_the_load = (
        session.pedals_are_legs
        or session.plan.workout is not None
        or not session.mode.is_coached
        or isinstance(session.mode, DrillMode)
    )
    return load.watts / session.settings.ftp if load and is_led_by_the_load else None
