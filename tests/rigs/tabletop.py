"""Someone at the table, who aims by what the headset is shown."""

from dataclasses import replace
from functools import cache

import numpy as np

from devices.headset.interface import Controller, HeadsetState, Ray
from sim.codes import DT
from tests.rigs.menu import MenuDriver
from tests.rigs.station import HeldHeadset, StationRig
from trainer.review.library.library import Library
from trainer.review.recording.generate import GameRequest, make_game

HAND = (0.4, -0.2, -0.35)


@cache
def short_game():
    return make_game(GameRequest(seed=3, minutes=0.5))


def towards(point, origin=HAND):
    way = np.subtract(point[:3], origin)
    return Ray(origin, tuple((way / np.linalg.norm(way)).tolist()))


def in_rider_space(table, x_m, y_m, z_m=0):
    return (
        np.reshape(table.top_to_rider, (4, 4)) @ np.reshape(table.pitch_to_top, (4, 4)) @ (x_m, y_m, z_m, 1)
    )


def at_pitch(table, x_m, y_m):
    return towards(in_rider_space(table, x_m, y_m))


def at_board(table, box, share=0.5):
    left, bottom, right, top = box
    point = left + share * (right - left), (bottom + top) / 2, 0, 1
    return towards(np.reshape(table.board_to_rider, (4, 4)) @ point)


def at_button(table, label):
    return at_board(table, next(button.box for button in table.board.buttons if button.label == label))


class TableDriver:
    """A station with one saved game, opened from the menu with one controller."""

    def __init__(self, folder, game=None, hand="right", bike=None):
        self.library, self._hand = Library(folder), hand
        game = game or short_game()
        self.id, self._name = self.library.add(game), game.about.name
        headset = HeldHeadset()
        self.menu = MenuDriver(StationRig(bike, headset, data_dir=folder), headset, hand)
        self.rig = self.menu.rig
        self.menu.press("Saved games")
        self.open()

    @property
    def table(self):
        return self.menu.scene.table

    @property
    def marks(self):
        """In the file."""
        return [mark for note in self.library.notes(self.id) for mark in note.marks]

    def open(self):
        self.menu.press(self._name)

    def hold(self, seconds=DT, **controls):
        self.menu.hold(replace(HeadsetState(), **{self._hand: Controller(**controls)}), seconds)

    def tap(self, **controls):
        self.hold(**controls)
        self.hold()

    def drag(self, *rays):
        self.hold(aim=rays[0])
        for ray in rays:
            self.hold(aim=ray, trigger=1)
        self.hold(3 * DT, aim=rays[-1])

    def press(self, *labels):
        for label in labels:
            self.drag(at_button(self.table, label))

    def draw(self, *places):
        self.drag(*(at_pitch(self.table, *place) for place in places))
