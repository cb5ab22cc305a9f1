"""The bot playing the engine through the real controls, with the coach watching."""

import time
from typing import NamedTuple

from profiles.names import FormatName
from profiles.settings import SessionSettings
from sim.codes import TICKS_PER_S
from trainer.bot.bot import Bot
from trainer.coach.coach import Coach, CoachCues
from trainer.modes.controls import from_headset
from trainer.modes.football.controls import hands_on, view_rad
from trainer.modes.registry import football_mode

SEED = 1


class Coached(NamedTuple):
    coach: Coach
    engine_s: float  # of CPU, in all
    coach_s: float


def coached_match(seconds: int) -> Coached:
    settings = SessionSettings(format=FormatName.ELEVEN, minutes=seconds / 60 + 1)
    mode = football_mode(settings)
    game, bot = mode.set_up(SEED), Bot(1, SEED, settings.ftp, mode.pedals_are_legs)
    coach, cues, snapshot = Coach(), CoachCues(), game.snapshot()
    engine_s = coach_s = 0.0
    for _ in range(seconds * TICKS_PER_S):
        controls = from_headset(bot.act(snapshot, cues))
        inputs = mode.inputs(controls, snapshot, 100)
        started_s = time.thread_time()
        events, snapshot = game.step(inputs), game.snapshot()
        stepped_s = time.thread_time()
        cues = coach.observe(snapshot, events, controls.look_deg, view_rad(snapshot), hands_on(inputs))
        coach_s += time.thread_time() - stepped_s
        engine_s += stepped_s - started_s
    return Coached(coach, engine_s, coach_s)
