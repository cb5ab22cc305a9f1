"""The person on the bike, as the devices and the `input` topic tell of them."""

from enum import Enum, auto

from devices.bike.interface import Bike, BikeReading, Load
from devices.headset.interface import Buzz, Hand, Headset, HeadsetState
from devices.headset.simulated import SimulatedHeadset
from devices.status import DeviceState, DeviceStatus
from sim.inputs import NO_BIKE
from trainer.bus.messages import Input, Side
from trainer.controls import from_headset
from trainer.scene.model import Scene
from trainer.station.pedals import Pedals
from trainer.station.remote import RemoteControls

CHECK_AMPLITUDE = 1.0
CHECK_BUZZ_S = 0.15
MAX_EFFORT_PCT = 1000

_AT_REST = Input()
_NOT_CHOSEN = DeviceStatus(DeviceState.OFF)


class Source(Enum):
    NOBODY = auto()
    HEADSET = auto()
    REMOTE = auto()


class Rider:
    def __init__(self, bike: Bike | None, headset: Headset | None) -> None:
        self.remote = RemoteControls()
        self.pedals = Pedals()
        self.load: Load | None = None
        self.controls = _AT_REST
        self.source = Source.NOBODY
        self.pressed_menu = False
        self._bike = bike
        self._headset = headset
        self._worn: HeadsetState | None = None
        self._has_had_a_bike = False

    @property
    def wears_headset(self) -> bool:
        return self._worn is not None

    @property
    def has_display(self) -> bool:
        return self._headset is not None and not isinstance(self._headset, SimulatedHeadset)

    @property
    def bike_is_connected(self) -> bool:
        return self._bike is not None and self._bike.status.state is DeviceState.CONNECTED

    def sense(self, now_s: float) -> None:
        """Take this tick's controls. The `input` topic wins for as long as it is fresh."""
        before, worn = self._worn, self._headset.state(now_s) if self._headset else None
        self._worn = worn
        # A button already down as the headset returns is no press.
        self.pressed_menu = bool(worn and before and worn.left.menu and not before.left.menu)
        if (remote := self.remote.take(now_s)) is not None:
            self.controls, self.source = remote, Source.REMOTE
        elif worn is not None:
            self.controls, self.source = from_headset(worn), Source.HEADSET
        else:
            self.controls, self.source = _AT_REST, Source.NOBODY
        is_connected = self.bike_is_connected
        self._has_had_a_bike |= is_connected
        self.pedals.sense(self.pedalling(now_s), is_connected, now_s)

    def pedalling(self, now_s: float) -> BikeReading:
        return self._bike.reading(now_s) if self._bike else BikeReading()

    def effort_pct(self, ftp_w: float, now_s: float) -> int:
        """A bike that falls silent is no effort: dropping the link must not refill the tank."""
        power_w = self.pedalling(now_s).power_w
        if power_w is None:
            return 0 if self._has_had_a_bike else NO_BIKE
        return min(max(round(100 * power_w / ftp_w), 0), MAX_EFFORT_PCT)

    def push_back(self, load: Load | None, now_s: float) -> None:
        """None is light."""
        if self._bike:
            self.load = load
            self._bike.ask(load, now_s)

    def buzz_check(self, side: Side) -> None:
        if self._headset:
            self._headset.buzz(Buzz(Hand(side), CHECK_AMPLITUDE, CHECK_BUZZ_S))

    def show(self, scene: Scene) -> None:
        if self._headset:
            self._headset.show(scene.model_dump_json().encode())

    def devices(self) -> dict[str, DeviceStatus]:
        return {
            "bike": self._bike.status if self._bike else _NOT_CHOSEN,
            "headset": self._headset.status if self._headset else _NOT_CHOSEN,
        }
