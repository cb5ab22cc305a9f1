"""Sets up small situations on the engine's own state."""

from profiles.match import HumanSetup, MatchSetup, TeamSetup
from sim.ball import touched_by
from sim.codes import TICKS_PER_S, Phase
from sim.game import Game
from sim.inputs import EngineInput
from sim.setup import empty_pitch, stand
from sim.skills.carrying import take_ball
from sim.state import Kick


class Situation:
    """Open play with everyone parked in a row near his own corner until placed. Home attacks +x."""

    def __init__(self, game_format="11v11", human=False, level="pro", seed=1, **choices):
        team = TeamSetup(level=level)
        setup = MatchSetup(
            seed=seed,
            format=game_format,
            home=team,
            away=team,
            human=HumanSetup(**choices) if human else None,
        )
        self.m = m = empty_pitch(setup, setup.line_ups())
        self.game = Game(setup, m)
        m.phase = Phase.PLAY
        end, side = m.pitch.length_m / 2, m.pitch.width_m / 2
        for p in m.players[: m.player_count]:
            place = p.id - m.teams[p.team].keeper
            stand(p, -p.direction * (end - 2), (side - 1 - place) * p.direction if place else 0.0)

    @property
    def human(self):
        return self.m.players[self.m.human.player]

    def put(self, team, number, x, y):
        p = next(p for p in self.m.players if (p.team, p.number) == (team, number))
        stand(p, x, y)
        return p

    def give_ball(self, p):
        flight = self.m.ball.flight
        flight.x, flight.y = p.x + 0.4 * p.direction, p.y
        take_ball(self.m, p)

    def send_ball(self, by, x, y, vx, vy, z=0.0, kick=Kick.CLEARANCE):
        touched_by(self.m, by)
        self.m.ball.kick, self.m.possession = kick, by.team
        flight = self.m.ball.flight
        flight.x, flight.y, flight.z, flight.vx, flight.vy = x, y, z, vx, vy

    def play(self, seconds, **inputs):
        return self.game.step(EngineInput(**inputs), round(seconds * TICKS_PER_S))


def first(events, kind):
    return next((event for event in events if event.kind == kind), None)
