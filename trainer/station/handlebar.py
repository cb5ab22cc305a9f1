"""A paired handlebar remote: its buttons join the tick's controls, and it buzzes for CHECK!."""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

from devices.remote.messages import Buzz, Pattern
from devices.remote.remotes import Press, Remotes
from devices.status import DeviceStatus
from trainer.bus.messages import ControlsMessage, Frame, Message, Side, Stick
from trainer.bus.messages.buttons import ButtonAction
from trainer.modes.controls import Source
from trainer.station.inputs.devices import RiderDevices
from trainer.station.session.session import Session

# A remote may send a press and its release together, and a glance takes time to see anything.
LEAST_PRESS_S = 0.12
LEAST_GLANCE_S = 0.3
BETWEEN_PAUSES_S = 1.0  # so that a double press does not put the load back on

# Of the meanings that one press may have, the first here counts. So two buttons give the two glances.
USUAL: dict[str, ButtonAction] = {
    "pause": "pause",
    "resume": "pause",
    "shift_down": "glance_or_answer_left",
    "shift_up": "glance_or_answer_right",
    "easier": "glance_or_answer_left",
    "harder": "glance_or_answer_right",
    "left": "glance_or_answer_left",
    "right": "glance_or_answer_right",
    "select": "pass",
    "back": "open_body",
    "up": "shoot",
    "down": "tackle",
    "steer_left": "left",
    "steer_right": "right",
    "menu": "pause",
}
_WHEN_ASKED: dict[ButtonAction, tuple[ButtonAction, ButtonAction]] = {
    "glance_or_answer_left": ("glance_left", "left"),
    "glance_or_answer_right": ("glance_right", "right"),
}
_GLANCES: dict[ButtonAction, Side] = {"glance_left": "left", "glance_right": "right"}
_SWITCHES = {"pass": "pass_"} | {
    name: name for name in ("open_body", "shoot", "loft", "tackle", "sprint", "face_upfield")
}
_CHECKS = {"left": (Pattern.LONG, 0.3), "right": (Pattern.DOUBLE, 0.2)}


class _Held(NamedTuple):
    action: ButtonAction
    until_s: float  # at the least


class Handlebar:
    """`mapped` is what the rider has changed. `on_press` hears the buttons between sessions, to map them."""

    def __init__(self, remotes: Remotes | None = None) -> None:
        self.mapped: Mapping[str, ButtonAction | None] = {}
        self.on_press: Callable[[str], None] = lambda _: None
        self._remotes = remotes or Remotes()
        self._held: dict[str, _Held] = {}
        self._paused_s = -math.inf
        self._check: Side | None = None

    def devices(self) -> dict[str, DeviceStatus]:
        status = self._remotes.status
        return {"remote": status} if status else {}

    def poll(self, rider: RiderDevices, session: Session | None, now_s: float) -> None:
        """Call after the rider's own poll. A head that is tracked goes on being rated as one."""
        for press in self._remotes.take_presses():
            button = self._meant_by(press)
            if session is None or session.phase == "finished":
                self.on_press(button)
            elif (action := self.mapped.get(button, USUAL.get(button))) == "pause":
                if now_s - self._paused_s >= BETWEEN_PAUSES_S:
                    rider.pressed_menu, self._paused_s = True, now_s
            elif action:
                self._hold(button, action, session.activity.is_asking, now_s)
        if self._held:
            down = self._remotes.held
            self._held = {
                key: held for key, held in self._held.items() if key in down or now_s < held.until_s
            }
        if session is None or session.phase != "playing":
            self._held = {}
        if self._held:
            rider.controls = _with(rider.controls, [held.action for held in self._held.values()])
            if rider.source is Source.NOBODY:
                rider.source = Source.REMOTE

    def on_published(self, message: Message) -> None:
        if not isinstance(message, Frame):
            return
        before, self._check = self._check, message.cues.check
        if self._check and self._check != before and message.cues.strength > 0 and not message.others_hidden:
            self._remotes.buzz(Buzz(*_CHECKS[self._check], message.cues.strength))

    def _meant_by(self, press: Press) -> str:
        preferred = (button for button in (*self.mapped, *USUAL) if button in press.buttons)
        return next(preferred, press.buttons[0])

    def _hold(self, button: str, action: ButtonAction, is_asking: bool, now_s: float) -> None:
        """Settled at the press, or a glance that was under way would answer the question."""
        if action in _WHEN_ASKED:
            action = _WHEN_ASKED[action][is_asking]
        self._held.pop(button, None)
        self._held[button] = _Held(action, now_s + (LEAST_GLANCE_S if action in _GLANCES else LEAST_PRESS_S))


def _with(controls: ControlsMessage, held: list[ButtonAction]) -> ControlsMessage:
    """`held` is oldest first."""

    def axis(plus: ButtonAction, minus: ButtonAction) -> int:
        return (plus in held) - (minus in held)

    changes: dict[str, object] = {_SWITCHES[action]: True for action in held if action in _SWITCHES}
    if (move := Stick(forward=axis("up", "down"), left=axis("left", "right"))) != Stick():
        changes["move"] = move
    if turn := axis("turn_left", "turn_right"):
        changes["turn"] = float(turn)
    if glances := [_GLANCES[action] for action in held if action in _GLANCES]:
        changes["glance"] = glances[-1]
    return controls.model_copy(update=changes)
