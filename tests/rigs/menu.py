"""Works the headset menu with one controller, as a person would.

With any headset, follow each state by `REST`, and hold each for a few frames but under 0.4 s, when the
stick repeats. Start, Resume and Play again are each the first row, so `REST`, `PRESS`, `REST` gives them.
The ratings ignore the controllers for their first second. `PAUSE` pauses. `STOP` stops a paused match.
"""

from dataclasses import replace

from devices.headset.interface import Controller, HeadsetState
from sim.codes import DT
from trainer.headset.scene import Scene

REST = HeadsetState()
UP = HeadsetState(right=Controller(stick_y=1))
DOWN = HeadsetState(right=Controller(stick_y=-1))
LEFT = HeadsetState(right=Controller(stick_x=-1))
RIGHT = HeadsetState(right=Controller(stick_x=1))
PRESS = HeadsetState(right=Controller(primary=True))
BACK = HeadsetState(right=Controller(secondary=True))
PAUSE = HeadsetState(left=Controller(menu=True))
STOP = (UP, PRESS)


class MenuDriver:
    """For a `StationRig` with a `HeldHeadset`. It knows only what the headset is shown."""

    def __init__(self, rig, headset, hand="right"):
        self.rig, self.headset, self._hand = rig, headset, hand
        self.hold(REST, 3 * DT)

    @property
    def scene(self):
        return Scene.model_validate_json(self.headset.scene)

    @property
    def panel(self):
        return self.scene.panel

    def value(self, label):
        return next(row.value for row in self.panel.rows if row.label == label)

    def hold(self, state, seconds=DT):
        self.headset.worn = state
        self.rig.play(seconds)

    def tap(self, *states):
        for state in states:
            is_swapped = self._hand == "left" and state != PAUSE
            self.hold(replace(state, left=state.right, right=state.left) if is_swapped else state)
            self.hold(REST, 2 * DT)

    def go_to(self, label):
        labels = [row.label for row in self.panel.rows]
        self.tap(*[DOWN] * ((labels.index(label) - self.panel.chosen) % len(labels)))

    def press(self, *labels):
        for label in labels:
            self.go_to(label)
            self.tap(PRESS)

    def set(self, label, value):
        self.go_to(label)
        for step in [RIGHT] * 25 + [LEFT] * 25:
            if self.value(label) == value:
                return
            self.tap(step)
        raise AssertionError(f"{label} never shows {value}")
