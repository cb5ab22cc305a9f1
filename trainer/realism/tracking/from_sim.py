"""Films a simulated game as a tracking system would."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.codes import TICKS_PER_S, Phase, Role
from sim.game import Game
from sim.view import Event
from trainer.realism.tracking.clip import FRAME_S, KEEPER, Clip

FRAME_TICKS = round(FRAME_S * TICKS_PER_S)
SHORTEST_CLIP_S = 15.0


@dataclass(frozen=True)
class Stretch:
    """Frames with the ball in play throughout, or dead throughout. Play holds its first kick and its end."""

    states: NDArray[Any]  # one engine state a frame, with the fields of sim.state.Match
    events: list[Event]

    @property
    def in_play(self) -> bool:
        return bool(self.states["phase"][0] == Phase.PLAY)

    @property
    def start_s(self) -> float:
        return float(self.states["tick"][0] / TICKS_PER_S)

    @property
    def players(self) -> NDArray[Any]:
        return self.states["players"][:, : self.states["player_count"][0]]

    @cached_property
    def clip(self) -> Clip:
        players, ball = self.players, self.states["ball"]["flight"]
        return Clip(
            names=tuple(KEEPER if p["role"] == Role.KEEPER else str(p["number"]) for p in players[0]),
            teams=players["team"][0].copy(),
            players=np.stack([players["x"], players["y"]], axis=-1),
            ball=np.stack([ball["x"], ball["y"]], axis=-1),
        )

    @property
    def is_clip(self) -> bool:
        return self.in_play and (len(self.states) - 1) * FRAME_S >= SHORTEST_CLIP_S


def restart_of(before: Stretch | None) -> Phase:
    """The restart that ends a dead stretch. A staged game begins with none."""
    return Phase.PLAY if before is None else Phase(before.states["phase"][-1])


def tracked_stretches(game: Game) -> Iterator[Stretch]:
    """Plays the game to full time, one stretch at a time, so memory does not grow with its length."""
    frames = [game.state_bytes]
    events: list[Event] = []
    in_play = game.state.phase == Phase.PLAY
    while not game.finished:
        latest = game.step(ticks=FRAME_TICKS)
        if game.finished or (game.state.phase == Phase.PLAY) != in_play:
            if in_play or game.finished:
                events, latest = events + latest, []
            yield Stretch(game.states_from(frames), events)
            frames, events, in_play = [], [], not in_play
        events += latest
        frames.append(game.state_bytes)
