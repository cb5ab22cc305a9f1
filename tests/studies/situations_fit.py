"""Fits the weights in trainer/modes/football/playouts/expected_goals.py to the engine's own matches.

uv run python -m tests.studies.situations_fit
"""

import numpy as np

from profiles.match import MatchSetup, TeamSetup
from profiles.names import LevelName
from sim.codes import TICKS_PER_S, EventKind
from sim.game import AT_REST, Game
from sim.rollouts import Futures
from trainer.modes.football.playouts.expected_goals import ball_features, shot_features

MATCHES_A_LEVEL = 100
MATCH_S = 600
LOOKS_ON_S = 20


def samples(level, game_format):
    """For each second and each shot: its features, and the goal difference that followed."""
    team = TeamSetup(level=level)
    game = Game(MatchSetup(seed=1, format=game_format, minutes=MATCH_S / 30, home=team, away=team))
    futures = Futures(game, range(MATCHES_A_LEVEL))
    states, leads, moments = futures.states, [], {"BALL": [], "SHOT": []}
    for second in range(MATCH_S):
        leads.append(states["teams"]["score"][:, 0] - states["teams"]["score"][:, 1])
        moments["BALL"].append((second, np.arange(MATCHES_A_LEVEL), *ball_features(states)))
        futures.step(AT_REST, TICKS_PER_S)
        events = states["events"]
        rows, slots = np.nonzero(events["kind"] == EventKind.SHOT)
        fresh = slots < states["event_count"][rows]
        rows, shots = rows[fresh], events[rows[fresh], slots[fresh]]
        features = shot_features(states[rows], shots)
        moments["SHOT"].append((second, rows, shots["team"], features))
    for name, found in moments.items():
        for second, rows, teams, features in found:
            if second + LOOKS_ON_S < MATCH_S:
                yield name, features, (leads[second + LOOKS_ON_S] - leads[second])[rows] * (1 - 2 * teams)


def main():
    found = [sample for level in LevelName for sample in samples(level, "8v8")]
    for name in ("BALL", "SHOT"):
        features, goals = (np.concatenate([each[i] for each in found if each[0] == name]) for i in (1, 2))
        weights = np.linalg.lstsq(features, goals)[0]
        print(f"{name}_WEIGHTS = np.array({weights.round(4).tolist()})  # from {len(goals):,}")
        fitted = features @ weights
        for fifth in np.array_split(fitted.argsort(), 5):
            print(f"  fitted {fitted[fifth].mean():+.3f}, real {goals[fifth].mean():+.3f}")


if __name__ == "__main__":
    main()
