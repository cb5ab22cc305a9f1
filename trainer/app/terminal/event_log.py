"""Follows what the station publishes: keeps the state current, and says each piece of news once."""

import re
from collections.abc import Callable
from dataclasses import asdict

from devices.status import DeviceState, DeviceStatus
from trainer.app.terminal import wording
from trainer.app.terminal.state import TerminalState
from trainer.bus.messages import (
    Cues,
    Device,
    Frame,
    Message,
    Ratings,
    Report,
    RepVerdict,
    SessionMessage,
    Situation,
    Status,
    Telemetry,
)
from trainer.coach.wording import advice, ratings_lines
from trainer.modes.result_text import commonest_reason, result_lines, verdict_line

PROGRESS_EVERY_S = 30


class EventLog:
    def __init__(self, state: TerminalState, say: Callable[[str], None], warn: Callable[[str], None]) -> None:
        self._state = state
        self._say = say
        self._warn = warn
        self._broker: DeviceStatus | None = None
        self._verdicts: list[RepVerdict] = []
        self._advice: list[str] = []
        self._problems_told: dict[str, set[str]] = {}

    def address(self, name: str, address: str) -> None:
        self._state.addresses = self._state.addresses | {name: address}
        self._say(f"{name}: {address}")

    def broker(self, status: DeviceStatus) -> None:
        if status != self._broker:
            self._broker = status
            self._device("broker", Device(**asdict(status)))

    def on_message(self, message: Message) -> None:
        match message:
            case Frame():
                self._state.cues = message.cues
            case Telemetry():
                self._state.telemetry = message
            case Ratings(session=""):  # the station has passed to the next rider
                self._state.ratings = self._state.situation = None
                self._state.cues = Cues()
            case Ratings():
                self._state.ratings = message
            case Report():
                self._advice = advice(message)
            case SessionMessage():
                before, self._state.session = self._state.session, message
                self._rep(before, message)
                self._session(before, message)
                self._programme(before, message)
            case Situation():
                self._state.situation = message
                if message.answer:
                    self._say(wording.situation_line(message))
            case Status():
                self._state.pedal_to_start = message.pedal_to_start
                for name, device in message.devices.items():
                    self._device(name, device)

    def _device(self, name: str, device: Device) -> None:
        before = self._state.devices.get(name)
        self._state.devices = self._state.devices | {name: device}
        told = self._problems_told.setdefault(name, set())
        if device.problem:
            if device.problem not in told:  # each retry meets the same problem
                told.add(device.problem)
                self._warn(f"{name.capitalize()}: {wording.problem_and_fix(device)}")
        elif device.state is DeviceState.CONNECTED and device != before:
            told.clear()
            self._say(f"{name.capitalize()}: connected to {device.name}")

    def _rep(self, before: SessionMessage | None, session: SessionMessage) -> None:
        was, drill = before.drill if before and before.id == session.id else None, session.drill
        if was and drill and drill.verdict and len(drill.results) > len(was.results):
            self._verdicts.append(drill.verdict)
            self._say(f"{wording.scoreline(session)}  {verdict_line(drill.verdict)}")

    def _programme(self, before: SessionMessage | None, session: SessionMessage) -> None:
        was, programme = before.programme if before else None, session.programme
        if before and before.id == session.id and was and not programme:
            self._say(f"Programme {was.name} stopped at part {was.part} of {len(was.parts)}.")
        elif before and programme and session.phase == "finished":
            if programme.part == len(programme.parts) and before.phase != "finished":
                self._say(f"Programme {programme.name} complete.")
            elif session.pause_reason and _uncounted(session) != _uncounted(before):
                self._say(session.pause_reason)

    def _session(self, before: SessionMessage | None, session: SessionMessage) -> None:
        if session.phase == "idle":
            return
        score = wording.scoreline(session)
        if before is None or before.id != session.id:
            self._state.situation, self._verdicts = None, []
            self._start(session, before)
        elif session.phase != before.phase:
            self._change_of_phase(session, score)
        elif session.score != before.score and not session.drill:
            self._say(f"{score}  Goal!")
        elif session.workout and before.workout and session.workout.step != before.workout.step:
            self._say(f"{score}  {wording.workout_step(session.workout)}")
        elif session.clock_s // PROGRESS_EVERY_S > before.clock_s // PROGRESS_EVERY_S:
            self._progress(score)
        if before and session.id == before.id and session.saved_as not in (None, before.saved_as):
            self._say(f"Saved as game {session.saved_as}.")
        if before and session.ramp_test and not before.ramp_test and session.phase != "finished":
            self._say(f"{score}  {wording.ramp_test(session.ramp_test, session.recorded)}")

    def _start(self, session: SessionMessage, before: SessionMessage | None) -> None:
        if session.programme:
            self._say(wording.programme_line(session.programme))
        self._say(wording.start_line(session))
        if session.drill:
            self._say(session.drill.brief)
        if session.new_rider and (chosen := session.settings) and chosen.rider:
            self._say(wording.new_rider(chosen.rider, chosen.load_cap, session.did_you_mean))
            self._say(wording.CHANGING_A_RIDER)
        if session.gentle and not (before and before.gentle):
            self._say(wording.GENTLE)

    def _change_of_phase(self, session: SessionMessage, score: str) -> None:
        if session.phase == "playing":
            self._say(f"{score}  Resumed.")
        elif session.phase == "paused":
            self._say(f"{score}  Paused. {session.pause_reason or ''}")
        elif self._state.ratings:
            self._say(f"{score}  Finished.")
            in_gym = "kiosk" in self._state.devices
            lines = wording.ride_summary(session, self._state.data_dir, in_gym=in_gym) + result_lines(session)
            lines += commonest_reason(self._verdicts)
            if ratings := self._state.ratings_to_show:
                lines += [*ratings_lines(ratings), *self._advice]
            for line in lines:
                self._say(line)

    def _progress(self, score: str) -> None:
        if telemetry := self._state.telemetry:
            effort = f"{wording.pedalling(telemetry)}  tank {telemetry.tank:.0%}"
            self._say(f"{score}  {effort}  {wording.load(telemetry)}")


def _uncounted(session: SessionMessage) -> str:
    """A break's countdown is not news every second."""
    return re.sub(r"\d+ s\.$", "", session.pause_reason or "")
