"""Whether a recording is football that the engine can take up, in the axes that it plays in."""

import numpy as np

from profiles.names import FormatName
from trainer.realism.tracking.clip import KEEPER, TEAMS, Array, Mask
from trainer.realism.tracking.raw_tracks import BALL, SAME_TIME_S, RawTracks

FEWEST_A_SIDE = 4
MOST_A_SIDE = FormatName.ELEVEN.a_side
FURTHEST_M = (70.0, 50.0)  # the largest pitch that the laws allow, and a run-off
LONGEST_STEP_S = 1.0
LONGEST_MINUTES = 120
SMALLEST_SPREAD_M = 3.0
BEHIND_A_CORNER_M = 3.0
AXES = "Give x and y in metres from the centre spot, with x along the pitch."
WRONG_END = "home defends the goal at +x, but must attack it. Negate every x and y, or swap home and away."


def why_unplayable(recording: RawTracks) -> str | None:
    """The cause and its fix."""
    return _wrong_numbers(recording) or _wrong_times(recording) or _wrong_axes(recording)


def is_near_the_pitch(positions: Array) -> Mask:
    return np.asarray((np.abs(positions) <= FURTHEST_M).all(axis=-1))


def _wrong_numbers(recording: RawTracks) -> str | None:
    if not recording.tracks(BALL):
        return "there is no ball. Add a row to each frame with the team `ball`."
    for team in TEAMS:
        count = len(recording.tracks(team))
        if not FEWEST_A_SIDE <= count <= MOST_A_SIDE:
            return f"{team} has {count} players. Give each team {FEWEST_A_SIDE} to {MOST_A_SIDE}."
        if count == MOST_A_SIDE and recording.keeper(team) is None:
            return f"{team} has {count} players and no keeper. Give its keeper the id {KEEPER}."
    return None


def _wrong_times(recording: RawTracks) -> str | None:
    times = recording.times
    jumps = np.flatnonzero(np.diff(times) > LONGEST_STEP_S + SAME_TIME_S)
    if jumps.size:
        return (
            f"t jumps from {times[jumps[0]]:.10g} to {times[jumps[0] + 1]:.10g}. "
            f"Give t in seconds, and split the clip at any break of more than {LONGEST_STEP_S:g} s."
        )
    if times[-1] - times[0] > LONGEST_MINUTES * 60:
        return f"it lasts more than the limit of {LONGEST_MINUTES} minutes. Split it into shorter stretches."
    return None


def _wrong_axes(recording: RawTracks) -> str | None:
    low, high = recording.positions.min(axis=(0, 1)), recording.positions.max(axis=(0, 1))
    ranges = f"x runs from {low[0]:g} to {high[0]:g} and y from {low[1]:g} to {high[1]:g}"
    if (high - low).max() < SMALLEST_SPREAD_M:
        return f"{ranges}, like shares of the pitch. {AXES}"
    if any(recording.keeper(team) is None for team in TEAMS):
        return _wrong_end(recording)  # part of a team may be anywhere, in any order
    if (low > -BEHIND_A_CORNER_M).all():
        return f"{ranges}, as if measured from a corner. {AXES}"
    lean_m = recording.home_lean_m
    home, away = (recording.named_keeper(team) for team in TEAMS)
    if home is not None and away is not None:
        lean_m, across_m = (recording.positions[:, home] - recording.positions[:, away]).mean(axis=0)
        if abs(across_m) > abs(lean_m):
            return f"the keepers face each other along y. {AXES}"
    return WRONG_END if lean_m > 0 else None


def _wrong_end(recording: RawTracks) -> str | None:
    for team, forward in zip(TEAMS, (1, -1), strict=True):
        keeper = recording.keeper(team)
        if keeper is not None and (recording.positions[:, keeper, 0] * forward > 0).all():
            return WRONG_END
    return None
