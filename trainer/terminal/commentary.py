"""Follows what the station publishes: keeps the board current, and says each piece of news once."""

from collections.abc import Callable
from dataclasses import asdict

from devices.status import DeviceState, DeviceStatus
from trainer.bus.messages import Device, Frame, Message, Ratings, Session, Situation, Status, Telemetry
from trainer.modes.tally import tally_lines
from trainer.terminal import wording
from trainer.terminal.board import Board

PROGRESS_EVERY_S = 30


class Commentary:
    def __init__(self, board: Board, say: Callable[[str], None], warn: Callable[[str], None]) -> None:
        self._board = board
        self._say = say
        self._warn = warn
        self._broker: DeviceStatus | None = None
        self._problems_told: dict[str, set[str]] = {}

    def address(self, name: str, address: str) -> None:
        self._board.addresses = self._board.addresses | {name: address}
        self._say(f"{name}: {address}")

    def broker(self, status: DeviceStatus) -> None:
        if status != self._broker:
            self._broker = status
            self._device("broker", Device(**asdict(status)))

    def hear(self, message: Message) -> None:
        match message:
            case Frame():
                self._board.cues = message.cues
            case Telemetry():
                self._board.telemetry = message
            case Ratings():
                self._board.ratings = message
            case Session():
                self._session(message)
            case Situation():
                self._board.situation = message
                if message.answer:
                    self._say(wording.situation_line(message))
            case Status():
                self._board.pedal_to_start = message.pedal_to_start
                for name, device in message.devices.items():
                    self._device(name, device)

    def _device(self, name: str, device: Device) -> None:
        before = self._board.devices.get(name)
        self._board.devices = self._board.devices | {name: device}
        told = self._problems_told.setdefault(name, set())
        if device.problem:
            if device.problem not in told:  # each retry meets the same problem
                told.add(device.problem)
                self._warn(f"{name.capitalize()}: {wording.trouble(device)}")
        elif device.state is DeviceState.CONNECTED and device != before:
            told.clear()
            self._say(f"{name.capitalize()}: connected to {device.name}")

    def _session(self, session: Session) -> None:
        before, self._board.session = self._board.session, session
        if session.phase == "idle":
            return
        score = wording.scoreline(session)
        if before is None or before.id != session.id:
            self._board.situation = None
            self._say(f"Started: {wording.line_up(session)}; {wording.limits(session)}")
            if session.new_rider and session.settings:
                self._say(wording.new_rider(session.settings.rider))
        elif session.phase != before.phase:
            self._change_of_phase(session, score)
        elif session.score != before.score:
            self._say(f"{score}  Goal!")
        elif session.workout and before.workout and session.workout.step != before.workout.step:
            self._say(f"{score}  {wording.workout_step(session.workout)}")
        elif session.clock_s // PROGRESS_EVERY_S > before.clock_s // PROGRESS_EVERY_S:
            self._progress(score)
        if before and session.id == before.id and session.saved_as not in (None, before.saved_as):
            self._say(f"Saved as game {session.saved_as}.")
        if before and session.ramp_test and not before.ramp_test and session.phase != "finished":
            self._say(f"{score}  {wording.ramp_test(session.ramp_test, session.recorded)}")

    def _change_of_phase(self, session: Session, score: str) -> None:
        if session.phase == "playing":
            self._say(f"{score}  Resumed.")
        elif session.phase == "paused":
            self._say(f"{score}  Paused. {session.pause_reason or ''}")
        elif ratings := self._board.ratings:
            self._say(f"{score}  Finished.")
            lines = wording.ride_summary(session, self._board.data_dir) + tally_lines(session)
            if ratings.habits:
                lines += [wording.ratings_heading(ratings), *wording.ratings_table(ratings)]
            for line in lines:
                self._say(line)

    def _progress(self, score: str) -> None:
        if telemetry := self._board.telemetry:
            effort = f"{wording.pedalling(telemetry)}  tank {telemetry.tank:.0%}"
            self._say(f"{score}  {effort}  {wording.load(telemetry)}")
