"""The two Touch controllers, as OpenXR actions."""

from contextlib import suppress
from time import monotonic

import xr

from devices.headset.child.daemon_link import LATE_BUZZ_S
from devices.headset.child.tracking import Tracking
from devices.headset.interface import Buzz, Controller, Hand

TOUCH_PROFILE = "/interaction_profiles/oculus/touch_controller"

# Each action's type, and its path on the left and on the right hand.
_ACTIONS = {
    "stick": (xr.ActionType.VECTOR2F_INPUT, "input/thumbstick", "input/thumbstick"),
    "trigger": (xr.ActionType.FLOAT_INPUT, "input/trigger/value", "input/trigger/value"),
    "squeeze": (xr.ActionType.FLOAT_INPUT, "input/squeeze/value", "input/squeeze/value"),
    "primary": (xr.ActionType.BOOLEAN_INPUT, "input/x/click", "input/a/click"),
    "secondary": (xr.ActionType.BOOLEAN_INPUT, "input/y/click", "input/b/click"),
    "stick_click": (xr.ActionType.BOOLEAN_INPUT, "input/thumbstick/click", "input/thumbstick/click"),
    "menu": (xr.ActionType.BOOLEAN_INPUT, "input/menu/click", None),
    "aim": (xr.ActionType.POSE_INPUT, "input/aim/pose", "input/aim/pose"),
    "grip": (xr.ActionType.POSE_INPUT, "input/grip/pose", "input/grip/pose"),
    "buzz": (xr.ActionType.VIBRATION_OUTPUT, "output/haptic", "output/haptic"),
}


class Controllers:
    def __init__(self, instance: xr.Instance, session: xr.Session, tracking: Tracking) -> None:
        self._tracking = tracking
        self._session = session
        self._hands = {hand: xr.string_to_path(instance, f"/user/hand/{hand}") for hand in Hand}
        action_set = xr.create_action_set(instance, xr.ActionSetCreateInfo("play", "Play"))
        self._actions = {name: self._create_action(action_set, name) for name in _ACTIONS}
        self._suggest_bindings(instance)
        xr.attach_session_action_sets(session, xr.SessionActionSetsAttachInfo(action_sets=[action_set]))
        self._sync_info = xr.ActionsSyncInfo(
            active_action_sets=[xr.ActiveActionSet(action_set, xr.NULL_PATH)]
        )
        self._queries = {
            hand: {name: xr.ActionStateGetInfo(action, path) for name, action in self._actions.items()}
            for hand, path in self._hands.items()
        }
        self._spaces = {
            (hand, name): xr.create_action_space(session, xr.ActionSpaceCreateInfo(self._actions[name], path))
            for hand, path in self._hands.items()
            for name in ("aim", "grip")
        }

    def sync(self) -> bool:
        """Takes in this frame's controls. False without focus."""
        try:
            xr.sync_actions(self._session, self._sync_info)
        except xr.SessionNotFocused:
            return False
        return True

    def read(self, time: int) -> tuple[Controller, Controller]:
        """Left and right. A controller that is missing or asleep reads as at rest."""
        return self._read(Hand.LEFT, time), self._read(Hand.RIGHT, time)

    def buzz(self, buzz: Buzz) -> None:
        vibration = xr.HapticVibration(
            duration=round(buzz.seconds * 1e9), frequency=xr.FREQUENCY_UNSPECIFIED, amplitude=buzz.amplitude
        )
        target = xr.HapticActionInfo(self._actions["buzz"], self._hands[buzz.hand])
        with suppress(xr.XrException):  # lost focus or a lost session, which the frame loop meets too
            called_s = monotonic()
            xr.apply_haptic_feedback(self._session, target, vibration)
            if monotonic() - called_s > LATE_BUZZ_S:  # it was caught in a freeze
                xr.stop_haptic_feedback(self._session, target)

    def _read(self, hand: Hand, time: int) -> Controller:
        queries = self._queries[hand]

        def pulled(name: str) -> float:
            return float(xr.get_action_state_float(self._session, queries[name]).current_state)

        def pressed(name: str) -> bool:
            return bool(xr.get_action_state_boolean(self._session, queries[name]).current_state)

        stick = xr.get_action_state_vector2f(self._session, queries["stick"]).current_state
        return Controller(
            stick_x=stick.x,
            stick_y=stick.y,
            trigger=pulled("trigger"),
            squeeze=pulled("squeeze"),
            primary=pressed("primary"),
            secondary=pressed("secondary"),
            stick_click=pressed("stick_click"),
            menu=pressed("menu"),
            aim=self._tracking.ray(self._spaces[hand, "aim"], time),
            grip=self._tracking.grip(hand, self._spaces[hand, "grip"], time),
        )

    def _create_action(self, action_set: xr.ActionSet, name: str) -> xr.Action:
        info = xr.ActionCreateInfo(
            action_name=name,
            action_type=_ACTIONS[name][0],
            subaction_paths=list(self._hands.values()),
            localized_action_name=name.replace("_", " ").capitalize(),
        )
        return xr.create_action(action_set, info)

    def _suggest_bindings(self, instance: xr.Instance) -> None:
        bindings = [
            xr.ActionSuggestedBinding(
                self._actions[name], xr.string_to_path(instance, f"/user/hand/{hand}/{path}")
            )
            for name, (_, left, right) in _ACTIONS.items()
            for hand, path in ((Hand.LEFT, left), (Hand.RIGHT, right))
            if path
        ]
        suggestion = xr.InteractionProfileSuggestedBinding(
            interaction_profile=xr.string_to_path(instance, TOUCH_PROFILE), suggested_bindings=bindings
        )
        xr.suggest_interaction_profile_bindings(instance, suggestion)
