"""Puts the bot on whichever devices are simulated."""

from contextlib import suppress

from devices.bike.interface import Bike
from devices.bike.simulated import SimulatedBike
from devices.headset.interface import Headset, HeadsetState
from devices.headset.simulated import SimulatedHeadset
from profiles.settings import Settings
from trainer.bot.football import FootballBot, bot_for
from trainer.errors import UserError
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
        self._bot: FootballBot | None = None
        self._session: Session | None = None

    def drive(self, session: Session | None) -> None:
        if session and session is not self._session:
            self._session, self._ftp_w = session, session.settings.ftp
            self._bot = bot_for(session.activity, self._skill, session.seed)
        if self._bot is None or session is None or session.phase != "playing":
            self._rest()
            return
        if self._headset:
            self._headset.play(self._bot.headset_state())
            command = self._bot.command(post.message for post in session.news)
            if command and not session.has_been_commanded:  # he leaves it to a person as soon as one tries
                with suppress(UserError):  # too late, as anyone may be
                    session.activity.handle_command(command)
        if self._bike:
            share = session.ride.load.watts / self._ftp_w if session.ride.load else None
            self._bike.pedal(*self._bot.pedalling(share, in_a_workout=session.plan.workout is not None))

    def _rest(self) -> None:
        if self._headset:
            self._headset.play(HeadsetState())
        if self._bike:
            self._bike.pedal(round(self._ftp_w * EASY_SHARE_OF_FTP), EASY_CADENCE_RPM, EASY_HEART_RATE_BPM)
