"""What the bot knows of the other players: only where his eyes last passed over each, and that roughly."""

from random import Random
from typing import NamedTuple

from sim.view import PlayerView, Snapshot
from trainer.bot.ability import Ability
from trainer.coach.geometry import bearing_deg, distance_m
from trainer.coach.head import Head

MISPLACES_PER_M = 0.02  # of a man's distance
KEEPS_GOING_S = 0.8  # he expects a man to run on this long
VAGUEST_M = 6.0


class _Sighting(NamedTuple):
    player: PlayerView
    at_s: float
    error_x: float  # in standard deviations
    error_y: float
    away_m: float


class Memory:
    """He knows the line-up that he first stands in, and can always tell where the ball is."""

    def __init__(self, ability: Ability, random: Random) -> None:
        self._ability, self._random = ability, random
        self._sightings: dict[int, _Sighting] = {}

    def look(self, snapshot: Snapshot, head: Head, view_deg: float) -> None:
        assert snapshot.human is not None
        you, gauss = snapshot.players[snapshot.human], self._random.gauss
        for player in snapshot.players:
            if player.id not in self._sightings or head.sees(bearing_deg(you, player, view_deg)):
                sighting = _Sighting(player, snapshot.clock_s, gauss(), gauss(), distance_m(you, player))
                self._sightings[player.id] = sighting

    def recall(self, now: Snapshot) -> Snapshot:
        """The game as he believes it stands."""
        players = (
            player if player.id == now.human else self._believed(self._sightings[player.id], now.clock_s)
            for player in now.players
        )
        return now._replace(players=tuple(players))

    def _believed(self, sighting: _Sighting, now_s: float) -> PlayerView:
        player, age_s = sighting.player, max(now_s - sighting.at_s, 0.0)
        ran_s = min(age_s, KEEPS_GOING_S)
        vague_m = min(MISPLACES_PER_M * sighting.away_m + self._ability.forgets_mps * age_s, VAGUEST_M)
        return player._replace(
            x=player.x + player.vx * ran_s + sighting.error_x * vague_m,
            y=player.y + player.vy * ran_s + sighting.error_y * vague_m,
        )
