"""The bot as a script: a line for every tick. For studies, benchmarks and tests of whole matches."""

import math
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from profiles.settings import USUAL_FTP_W, SessionSettings, Settings
from sim.codes import TICKS_PER_S
from sim.view import Event, Snapshot
from trainer.app.script.lines import Line
from trainer.app.script.station import Published, ScriptedStation
from trainer.bot.bot import Bot
from trainer.bus.topics import QUESTION
from trainer.coach.coach import Coach
from trainer.coach.geometry import bearing_deg
from trainer.modes.controls import from_headset
from trainer.modes.football.activity import FootballActivity
from trainer.modes.football.controls import view_rad
from trainer.modes.interface import ResistanceTarget


class Played(NamedTuple):
    coach: Coach
    ticks: list[tuple[Snapshot, list[Event]]]
    ride: list[tuple[int, ResistanceTarget, float]]  # each second's watts, load and tank
    state_hash: str

    def ball_bearings(self) -> list[float]:
        return [
            bearing_deg(s.players[s.human], s.ball, math.degrees(view_rad(s)))
            for s, _ in self.ticks
            if s.human is not None
        ]

    def coached_with(self, yaws: Iterable[float]) -> Coach:
        """The same match again, with another head on the rider."""
        coach = Coach()
        for (snapshot, events), yaw in zip(self.ticks, yaws, strict=True):
            coach.observe(snapshot, events, yaw, view_rad(snapshot))
        return coach


def play(
    skill: float,
    seed: int,
    seconds: int,
    match_format: str = "8v8",
    *,
    keep_ticks: bool = True,
    **choices: Any,
) -> Played:
    usual = {"format": match_format, "seed": seed, "minutes": max(10, seconds / 60), "ftp": USUAL_FTP_W}
    chosen = SessionSettings.model_validate(usual | choices)
    with tempfile.TemporaryDirectory() as folder:
        # Constructed, so that the environment has no say.
        settings = Settings.model_construct(data_dir=Path(folder), **dict(chosen))
        with ScriptedStation(settings) as station:
            session = station.start()
            football = session.activity
            assert isinstance(football, FootballActivity)
            mode = football.mode
            bot = Bot(skill, seed, settings.ftp, mode.pedals_are_legs)
            ticks, ride = [], []
            lines, last_tick = 0, football.snapshot.tick + seconds * TICKS_PER_S
            published: Published = {}
            while football.snapshot.tick < last_tick and session.phase == "playing":
                snapshot = football.snapshot
                state = bot.wait()
                if not football.is_asking:
                    state = bot.act(snapshot, football.cues, turned_deg=football.view_turned_deg)
                answer = bot.command(snapshot, published.get(QUESTION.name, ()))
                asked_w = session.ride.load.watts if session.ride.load else 0.0
                load = ResistanceTarget(asked_w / settings.ftp, session.ride.cue)
                watts, _, _ = bot.pedalling(snapshot, load.share if mode.pedals_are_legs else None)
                if lines % TICKS_PER_S == 0:  # as often as a bike reports
                    ride.append((watts, load, football.tank))
                command = answer.model_dump(mode="json", exclude_defaults=True) if answer else None
                published = station.play(
                    Line(input=from_headset(state), power_w=ride[-1][0], command=command)
                )
                lines += 1
                if keep_ticks and football.snapshot is not snapshot:
                    ticks.append((football.snapshot, football.events))
    return Played(football.coaching.coach, ticks, ride, football.game.state_hash)
