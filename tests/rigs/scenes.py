"""Snapshots built by hand, and a coach to play them to.

Places are given as the rider sees them, (forward, left) in metres, so one scene serves either team.
"""

import math

from devices.headset.interface import HeadTrail
from sim.codes import DT, HOME, TICKS_PER_S, Action, EventKind, Foot, Phase, Role, Tell
from sim.view import BallView, Event, PlayerView, Snapshot
from trainer.coach.coach import Coach
from trainer.coach.reception import InUse
from trainer.modes.football.controls import view_rad

YOU, MATE, FIRST_OPPONENT = 0, 1, 2


def at(bearing_deg, metres):
    return metres * math.cos(math.radians(bearing_deg)), metres * math.sin(math.radians(bearing_deg))


class Scene:
    """You on the centre spot, and one team-mate with the ball. Set attributes, then `play`."""

    def __init__(self, team=HOME, mate=(15, 0), opponents=((30, 0),), reach_deg=70):
        self.team, self.mate, self.opponents = team, mate, list(opponents)
        self.you, self.torso_deg, self.role, self.tank = (0, 0), 0, Role.CENTRE_MID, 100
        self.other_mates = []
        self.ball, self.ball_velocity = None, (0, 0)  # None is at its owner's feet, or the passer's
        self.owner, self.receiver, self.possession = MATE, None, team
        self.is_option, self.hands_on, self.phase = True, InUse.ALL, Phase.PLAY
        self.tick, self.has_offside = 0, False
        self.head_late_s = None  # as over Wi-Fi
        self.coach = Coach(reach_deg)

    def on_pitch(self, place):
        sign = 1 if self.team == HOME else -1
        return sign * place[0], sign * place[1]

    def snapshot(self):
        places = [self.you, self.mate, *self.opponents, *self.other_mates]
        teams = [self.team] * 2 + [1 - self.team] * len(self.opponents) + [self.team] * len(self.other_mates)
        facing = math.radians(self.torso_deg + (0 if self.team == HOME else 180))
        rest = (0, 0, facing, facing, Action.NONE, Tell.NONE, self.tank, 100)
        players = tuple(
            PlayerView(i, team, i + 2, self.role, *self.on_pitch(place), *rest)
            for i, (team, place) in enumerate(zip(teams, places, strict=True))
        )
        x, y = self.on_pitch(self.ball or places[MATE if self.owner is None else self.owner])
        ball = BallView(x, y, 0, *self.on_pitch(self.ball_velocity), self.owner, self.receiver)
        clock = (self.tick, self.tick * DT, 1, self.phase, (0, 0))
        return Snapshot(
            *clock, 70, 50, self.possession, ball, players, YOU, self.is_option, has_offside=self.has_offside
        )

    def event(self, kind, player, other=None, foot=Foot.RIGHT):
        snapshot = self.snapshot()
        who = snapshot.players[player]
        return Event(kind, self.tick + 1, who.team, player, other, who.x, who.y, foot)

    def step(self, look=None, events=()):
        self.tick += 1
        snapshot = self.snapshot()
        now_s, late_s = snapshot.clock_s, self.head_late_s
        trail = HeadTrail(now_s, 0, (now_s - late_s,), (0,)) if late_s else None
        return self.coach.observe(snapshot, events, look, view_rad(snapshot), self.hands_on, trail)

    def play(self, seconds, look=None):
        """Returns the last tick's cues."""
        return [self.step(look) for _ in range(round(seconds * TICKS_PER_S))][-1]

    def glance(self, look):
        self.play(0.3, look)
        self.play(0.3)

    def pass_to_you(self, look=None):
        self.owner, self.receiver = None, YOU
        return self.step(look, [self.event(EventKind.PASS, MATE, YOU)])

    def receive(self, foot=Foot.RIGHT, look=None):
        if self.receiver != YOU:
            self.pass_to_you(look)
        self.owner, self.receiver = YOU, None
        return self.step(look, [self.event(EventKind.RECEPTION, YOU, MATE, foot)])

    def finish(self, kind=EventKind.PASS, player=YOU, foot=Foot.RIGHT):
        """Ends your time on the ball, and returns the coach's record of it."""
        self.owner = MATE
        self.step(events=[self.event(kind, player, MATE, foot)])
        return self.coach.receptions[-1]

    def habit(self, name):
        return next(habit for habit in self.coach.habits() if habit.id == name)
