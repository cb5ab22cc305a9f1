"""The person on the bike, as the devices and the `input` topic tell of them."""

import math
from dataclasses import replace

from devices.bike.interface import Bike, BikeReading, Load
from devices.headset.interface import Buzz, Headset, HeadsetState, HeadTrail
from devices.headset.simulated import SimulatedHeadset
from devices.status import DeviceState, DeviceStatus
from profiles.comfort import Layout
from trainer.angles import wrap_deg
from trainer.bus.messages import ControlsMessage
from trainer.headset.scene import Scene
from trainer.modes.controls import Source
from trainer.modes.interface import Activity
from trainer.station.inputs.gestures import ButtonGestures, GestureResult, Play
from trainer.station.inputs.pedals import Pedals
from trainer.station.inputs.remote import RemoteControls

MAX_EFFORT_PCT = 1000

_AT_REST = ControlsMessage()
_NOT_CHOSEN = DeviceStatus(DeviceState.OFF)


class RiderDevices:
    def __init__(self, bike: Bike | None, headset: Headset | None, *, is_scripted: bool = False) -> None:
        self.remote = RemoteControls()
        self.pedals = Pedals()
        self.load: Load | None = None
        self.resumed_at_s = -math.inf  # by the rider's own doing, which clears a bike's own pause
        self.reading = BikeReading()  # this tick's
        self.controls = _AT_REST
        self.source = Source.NOBODY
        self.pressed_menu = False
        self.asks_upfield = False
        self.is_bot = isinstance(headset, SimulatedHeadset) and not is_scripted
        self._remote_source = Source.HEADSET if is_scripted else Source.REMOTE  # a script's look is a head's
        self._bike = bike
        self._headset = headset
        self.headset_state: HeadsetState | None = None
        self.headset_is_remote = False  # the one last worn is on the network, so has only a phone's rights
        self._was_worn = False
        self._gestures: ButtonGestures | None = None
        self._has_had_a_bike = False

    @property
    def wears_headset(self) -> bool:
        return self.headset_state is not None

    @property
    def head_trail(self) -> HeadTrail | None:
        """While the controls are those of a headset whose poses come late."""
        return self.headset_state.trail if self.headset_state and self.source is Source.HEADSET else None

    @property
    def has_display(self) -> bool:
        """Whether anyone could see a scene. The tick that loses the headset still tells it of the pause."""
        if self._headset is None or isinstance(self._headset, SimulatedHeadset):
            return False
        return self.wears_headset or self._was_worn or self._headset.status.state is DeviceState.CONNECTED

    @property
    def bike_is_connected(self) -> bool:
        return self._bike is not None and self._bike.status.state is DeviceState.CONNECTED

    def poll(self, now_s: float, layout: Layout | None = None, activity: Activity | None = None) -> None:
        """Take this tick's controls, with a `layout` only in play. Fresh `input` wins over the headset."""
        before, worn = self.headset_state, _if_finite(self._headset.state(now_s)) if self._headset else None
        self.headset_state, self._was_worn = worn, before is not None
        if worn:
            self.headset_is_remote = worn.trail is not None
        if worn and layout and activity:
            self._gestures = self._gestures or ButtonGestures(layout, held=before or worn)
            play = Play(activity.is_defending, activity.is_receiving, activity.is_asking)
            asked = self._gestures.read(worn, play, now_s)
        else:
            self._gestures = None
            asked = GestureResult(ControlsMessage(look_deg=wrap_deg(worn.head_yaw_deg)) if worn else _AT_REST)
        # A button already down as the headset returns is no press.
        self.pressed_menu = asked.pause or bool(worn and before and worn.left.menu and not before.left.menu)
        if (remote := self.remote.take(now_s)) is not None:
            self.controls, self.source = remote, self._remote_source
        else:
            self.controls, self.source = asked.controls, Source.HEADSET if worn else Source.NOBODY
        # The bot plays facing up the pitch, however the person before him left the view.
        self.asks_upfield = asked.upfield or (self.is_bot and self.source is Source.HEADSET)
        is_connected = self.bike_is_connected
        self._has_had_a_bike |= is_connected
        self.reading = self.pedalling(now_s)
        self.pedals.poll(self.reading, is_connected, now_s)

    def pedalling(self, now_s: float) -> BikeReading:
        return self._bike.reading(now_s) if self._bike else BikeReading()

    def effort_pct(self, ftp_w: float) -> int | None:
        """A bike that falls silent is no effort: dropping the link must not refill the tank."""
        power_w = self.reading.power_w
        if power_w is None:
            return 0 if self._has_had_a_bike else None
        return min(max(round(100 * power_w / ftp_w), 0), MAX_EFFORT_PCT)

    def set_load(self, load: Load | None, now_s: float) -> None:
        """None is light."""
        if self._bike:
            self.load = load
            self._bike.ask(load and replace(load, resumed_at_s=self.resumed_at_s), now_s)

    def bike_problem(self, *, briefly: bool = False) -> str | None:
        """In play, a bike that never came is not worth a line in view."""
        if self._bike is None or (briefly and not self._has_had_a_bike):
            return None
        status = self._bike.status
        if self.bike_is_connected and (briefly or not status.problem):
            return None
        if briefly or not status.problem:
            return "Looking for the bike."
        return " ".join(f"{part.rstrip('.')}." for part in (status.problem, status.fix) if part)

    def buzz(self, buzz: Buzz) -> None:
        if self._headset:
            self._headset.buzz(buzz)

    def recentre(self) -> None:
        if self._headset:
            self._headset.recentre()

    def show(self, scene: Scene) -> None:
        if self._headset:
            self._headset.show(scene.model_dump_json().encode())

    def devices(self) -> dict[str, DeviceStatus]:
        return {
            "bike": self._bike.status if self._bike else _NOT_CHOSEN,
            "headset": self._headset.status if self._headset else _NOT_CHOSEN,
        }


def _if_finite(state: HeadsetState | None) -> HeadsetState | None:
    """A runtime that is losing its tracking can give NaN, which is no more to play on than no pose."""
    if state is None:
        return None
    total = state.head_yaw_deg + state.head_pitch_deg
    for hand in (state.left, state.right):
        total += hand.stick_x + hand.stick_y + hand.trigger + hand.squeeze
        if hand.aim:
            total += sum(hand.aim.origin) + sum(hand.aim.direction)
    return state if math.isfinite(total) else None
