"""The bot playing the real engine through the real controls, with no devices or clock in between."""

import math
from typing import NamedTuple

from profiles.settings import SessionSettings
from sim.codes import TICKS_PER_S
from trainer.bot.bot import Bot
from trainer.coach.coach import Coach, CoachCues
from trainer.coach.geometry import bearing_deg
from trainer.modes.controls import from_headset
from trainer.modes.football.controls import hands_on, view_rad
from trainer.modes.registry import find_mode


class Played(NamedTuple):
    coach: Coach
    ticks: list  # of (snapshot, events)
    ride: list  # of (watts, push-back, tank), one a second
    state_hash: str

    def ball_bearings(self):
        return [bearing_deg(s.players[s.human], s.ball, math.degrees(view_rad(s))) for s, _ in self.ticks]

    def coached_with(self, yaws):
        """The same match again, with another head on the rider."""
        coach = Coach()
        for (snapshot, events), yaw in zip(self.ticks, yaws, strict=True):
            coach.observe(snapshot, events, yaw, view_rad(snapshot))
        return coach


def play(skill, seed, seconds, match_format="8v8", keep_ticks=True, **choices):
    settings = SessionSettings(format=match_format, minutes=max(10, seconds / 60), **choices)
    mode = find_mode(settings.mode)(settings)
    game, bot = mode.set_up(seed), Bot(skill, seed, settings.ftp, mode.pedals_are_legs)
    coach, cues, snapshot, ticks, ride = Coach(), CoachCues(), game.snapshot(), [], []
    for tick in range(seconds * TICKS_PER_S):
        controls, push_back = from_headset(bot.act(snapshot, cues)), mode.resistance_target(snapshot)
        watts, _, _ = bot.pedalling(snapshot, push_back.share if mode.pedals_are_legs else None)
        if tick % TICKS_PER_S == 0:  # as often as a bike reports
            ride.append((watts, push_back, snapshot.players[snapshot.human].burst))
        inputs = mode.inputs(controls, snapshot, round(100 * ride[-1][0] / settings.ftp))
        events = game.step(inputs)
        snapshot = game.snapshot()
        cues = coach.observe(snapshot, events, controls.look_deg, view_rad(snapshot), hands_on(inputs))
        if keep_ticks:
            ticks.append((snapshot, events))
    return Played(coach, ticks, ride, game.state_hash)
