"""What a station sends its headset at each tick, in a match and at the tabletop."""

import math

import numpy as np

from devices.headset.interface import Controller, HeadsetState, Ray
from sim.codes import TICKS_PER_S
from trainer.app.bench.figures import FailedError
from trainer.app.bench.rigs.processes import scratch
from trainer.app.bench.rigs.steady_rider import TICK, WatchedHeadset, steady_rider
from trainer.app.script.station import ScriptedStation
from trainer.headset.scene import Scene
from trainer.review.library.library import Library
from trainer.review.recording.generate import GameRequest, make_game

HAND = (0.4, -0.2, -0.35)
KICK_OFF_S = 5
PATIENCE_TICKS = 600


def match_scenes(seconds: int) -> list[bytes]:
    """At their busiest: with a shoulder arrow and the vignette."""
    scenes = []
    with scratch() as folder, steady_rider(folder) as (station, headset):
        station.start()
        for _ in range((KICK_OFF_S + seconds) * TICKS_PER_S):
            station.play(TICK)
            scenes.append(headset.scene)
    return [_busiest(scene) for scene in scenes[KICK_OFF_S * TICKS_PER_S :]]


def table_scenes(seconds: int) -> list[bytes]:
    """A saved game playing, zoomed in and drawn on, under a beam that never rests."""
    game, scenes = make_game(GameRequest(seed=3, minutes=0.5)), []
    with scratch() as folder:
        Library(folder).add(game)
        with steady_rider(folder) as (station, headset):
            hand = _Hand(station, headset)
            hand.choose("Saved games")
            hand.choose(game.about.name)
            hand.wait_for_the_table()
            hand.drag(hand.at_pitch(-20, 10), hand.at_pitch(10, 0))
            hand.drag(hand.at_button("Zoom"))
            hand.drag(hand.at_button("Play"))
            for aim in [hand.at_pitch(15 * math.sin(tick / 50), 0) for tick in range(seconds * TICKS_PER_S)]:
                hand.hold(Controller(aim=aim))
                scenes.append(headset.scene)
    return scenes


def _busiest(text: bytes) -> bytes:
    scene = Scene.model_validate_json(text)
    assert scene.frame is not None
    cues = scene.frame.cues.model_copy(update={"arrow": scene.frame.cues.arrow or "left"})
    frame = scene.frame.model_copy(update={"cues": cues})
    return scene.model_copy(update={"frame": frame, "vignette": 0.5}).model_dump_json().encode()


class _Hand:
    """It works the right controller by what the headset is shown."""

    def __init__(self, station: ScriptedStation, headset: WatchedHeadset) -> None:
        self._station, self._headset = station, headset

    def hold(self, controller: Controller, ticks: int = 1) -> None:
        self._headset.play(HeadsetState(right=controller))
        for _ in range(ticks):
            self._station.play(TICK)

    def choose(self, label: str) -> None:
        for _ in range(PATIENCE_TICKS):
            self.hold(Controller(), 3)
            if (panel := self._scene().panel) and panel.rows and panel.chosen is not None:
                is_there = panel.rows[panel.chosen].label == label
                self.hold(Controller(primary=True) if is_there else Controller(stick_y=-1))
                if is_there:
                    return
        raise FailedError(f"The menu never offered {label}.")

    def wait_for_the_table(self) -> None:
        for _ in range(PATIENCE_TICKS):
            self.hold(Controller())
            if self._scene().table:
                return
        raise FailedError("The tabletop never opened.")

    def drag(self, *rays: Ray) -> None:
        self.hold(Controller(aim=rays[0]))
        for ray in rays:
            self.hold(Controller(aim=ray, trigger=1))
        self.hold(Controller(aim=rays[-1]), 3)

    def at_pitch(self, x_m: float, y_m: float) -> Ray:
        table = self._scene().table
        assert table is not None
        to_rider = np.reshape(table.top_to_rider, (4, 4)) @ np.reshape(table.pitch_to_top, (4, 4))
        return _towards(*(to_rider @ (x_m, y_m, 0, 1))[:3])

    def at_button(self, label: str) -> Ray:
        table = self._scene().table
        assert table is not None
        left, bottom, right, top = next(each.box for each in table.board.buttons if each.label == label)
        middle = (left + right) / 2, (bottom + top) / 2, 0, 1
        return _towards(*(np.reshape(table.board_to_rider, (4, 4)) @ middle)[:3])

    def _scene(self) -> Scene:
        return Scene.model_validate_json(self._headset.scene)


def _towards(*point: float) -> Ray:
    way = np.subtract(point, HAND)
    x, y, z = (way / np.linalg.norm(way)).tolist()
    return Ray(HAND, (x, y, z))
