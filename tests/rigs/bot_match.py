"""The bot playing the real engine through the real controls, with no devices or clock in between."""

import math
from typing import NamedTuple

from profiles.match import HumanSetup, MatchSetup
from sim.codes import TICKS_PER_S
from sim.game import Game
from trainer.bot.bot import Bot
from trainer.coach.coach import Coach, CoachCues
from trainer.coach.geometry import bearing_deg
from trainer.controls import from_headset, hands_on, to_inputs, view_rad

FTP_W = 200


class Played(NamedTuple):
    coach: Coach
    ticks: list  # of (snapshot, events)

    def ball_bearings(self):
        return [bearing_deg(s.players[s.human], s.ball, math.degrees(view_rad(s))) for s, _ in self.ticks]

    def coached_with(self, yaws):
        """The same match again, with another head on the rider."""
        coach = Coach()
        for (snapshot, events), yaw in zip(self.ticks, yaws, strict=True):
            coach.observe(snapshot, events, yaw, view_rad(snapshot))
        return coach


def play(skill, seed, seconds, match_format="8v8", keep_ticks=True, **human):
    game = Game(MatchSetup(seed=seed, format=match_format, human=HumanSetup(**human)))
    bot, coach, cues = Bot(skill, seed, FTP_W), Coach(), CoachCues()
    snapshot, ticks = game.snapshot(), []
    for _ in range(seconds * TICKS_PER_S):
        controls = from_headset(bot.act(snapshot, cues))
        inputs = to_inputs(controls, snapshot, 100 * bot.pedalling(snapshot)[0] // FTP_W)
        events = game.step(inputs)
        snapshot = game.snapshot()
        cues = coach.observe(snapshot, events, controls.look_deg, view_rad(snapshot), hands_on(inputs))
        if keep_ticks:
            ticks.append((snapshot, events))
    return Played(coach, ticks)
