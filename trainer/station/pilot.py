"""Puts the bot on whichever devices are simulated."""

from devices.bike.interface import Bike
from devices.bike.simulated import SimulatedBike
from devices.headset.interface import Headset, HeadsetState
from devices.headset.simulated import SimulatedHeadset
from profiles.settings import Settings
from trainer.bot.bot import Bot
from trainer.station.session import Session

EASY_SHARE_OF_FTP = 0.45
EASY_CADENCE_RPM = 75.0
EASY_HEART_RATE_BPM = 100


class Pilot:
    def __init__(self, settings: Settings, bike: Bike | None, headset: Headset | None) -> None:
        self._skill = settings.bot_skill
        self._ftp_w = settings.ftp
        self._bike = bike if isinstance(bike, SimulatedBike) else None
        self._headset = headset if isinstance(headset, SimulatedHeadset) else None
        self._bot: Bot | None = None

    def join(self, session: Session) -> None:
        self._ftp_w = session.settings.ftp
        self._bot = Bot(self._skill, session.seed, self._ftp_w, outrider=session.pedals_are_legs)

    def drive(self, session: Session | None) -> None:
        if self._bot is None or session is None or session.phase != "playing":
            self._rest()
            return
        if self._headset:
            self._headset.play(self._bot.act(session.snapshot, session.cues))
        if self._bike:
            self._bike.pedal(*self._bot.pedalling(session.snapshot, _share_to_ride_at(session)))

    def _rest(self) -> None:
        if self._headset:
            self._headset.play(HeadsetState())
        if self._bike:
            self._bike.pedal(round(self._ftp_w * EASY_SHARE_OF_FTP), EASY_CADENCE_RPM, EASY_HEART_RATE_BPM)


def _share_to_ride_at(session: Session) -> float | None:
    load = session.ride.load
    is_led_by_the_load = session.pedals_are_legs or session.plan.workout is not None
    return load.watts / session.settings.ftp if load and is_led_by_the_load else None
