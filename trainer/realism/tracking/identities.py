"""Which way each team plays, who keeps goal, and whose the unidentified tracks are."""

from dataclasses import replace

import numpy as np

from trainer.realism.tracking.bridging import bridged_players
from trainer.realism.tracking.clip import TEAMS, Array, Mask
from trainer.realism.tracking.tracks import Tracks
from trainer.realism.tracking.validation import MOST_A_SIDE

BOX_M = (16.5, 20.2)  # the penalty area's depth, and half its width
BEHIND_THE_REST_M = 8.0
SAME_MAN_M = 6.0


def home_attacking_right(tracks: Tracks) -> Tracks:
    """A half turn, not a mirror image: the left back stays on the left."""
    if _home_lean_m(tracks) <= 0:
        return tracks
    return replace(tracks, players=-tracks.players, ball=-tracks.ball)


def with_keepers(tracks: Tracks) -> Tracks:
    """The team sheet's, and whoever plainly keeps goal in their place. Home attacks +x."""
    found = {tracks.labels[player] for team in TEAMS for player in _unlisted_keepers(tracks, team)}
    return replace(tracks, keepers=tracks.keepers | found)


def with_strays_claimed(tracks: Tracks) -> Tracks:
    """An unidentified track that runs where an unseen team-mate should be is his, not a double."""
    strays = tracks.among(tracks.unidentified)
    if not strays.any():
        return tracks
    players, expected, seen = tracks.players.copy(), bridged_players(tracks), tracks.seen
    for stray in np.flatnonzero(strays & seen.any(axis=0)):
        frames = np.flatnonzero(seen[:, stray])
        unseen = np.isnan(players[frames, :, 0])
        apart_m = np.linalg.norm(expected[frames] - players[frames, stray, None], axis=-1)
        known = np.count_nonzero(~np.isnan(apart_m), axis=0)
        mates = tracks.of_team(tracks.labels[stray].team) & ~strays & unseen.all(axis=0) & (known > 0)
        mean_m = np.where(mates, np.nansum(apart_m, axis=0) / np.maximum(known, 1), np.inf)
        if mean_m.min() <= SAME_MAN_M:
            players[frames, mean_m.argmin()], players[frames, stray] = players[frames, stray], np.nan
    return replace(tracks, players=players)


def _home_lean_m(tracks: Tracks) -> float:
    """Positive if home defends +x: by the listed keepers if they are seen, or else by each team's reach."""
    x, keepers = tracks.players[..., 0], tracks.among(tracks.keepers)
    home, away = (tracks.of_team(team) for team in TEAMS)
    if tracks.seen[:, keepers].any():
        return float(np.nansum(x[:, home & keepers]) - np.nansum(x[:, away & keepers]))
    return float(np.nansum(_reach(x[:, home]) - _reach(x[:, away])))


def _reach(x: Array) -> Array:
    lowest, highest = np.fmin.reduce(x, axis=1, initial=np.nan), np.fmax.reduce(x, axis=1, initial=np.nan)
    return np.asarray(lowest + highest)


def _unlisted_keepers(tracks: Tracks, team: str) -> list[int]:
    """Being deepest is not enough: with the keeper out of shot, some defender always is."""
    squad, seen = tracks.of_team(team), tracks.seen
    from_goal_m = tracks.pitch_m[0] / 2 + tracks.players[..., 0] * (1 if team == TEAMS[0] else -1)
    from_goal_m = np.where(seen & squad, from_goal_m, np.inf)
    is_listed = any(label.team == team for label in tracks.keepers)
    in_goal: Mask = squad & tracks.among(tracks.keepers)
    unknown = squad & ~tracks.among(tracks.keepers | tracks.outfielders) & seen.any(axis=0)
    if is_listed:
        unknown &= ~tracks.among(tracks.unidentified)
    found = []
    for player in sorted(np.flatnonzero(unknown), key=lambda p: np.median(from_goal_m[seen[:, p], p])):
        frames = seen[:, player]
        depths_m = from_goal_m[frames]
        others_m = np.delete(depths_m, player, axis=1).min(axis=1, initial=np.inf)
        lead_m = np.median(np.where(np.isfinite(others_m), others_m - depths_m[:, player], 0.0))
        is_central = np.median(np.abs(tracks.players[frames, player, 1])) <= BOX_M[1]
        in_the_box = is_central and np.median(depths_m[:, player]) <= BOX_M[0]
        stands_apart = is_central and lead_m >= BEHIND_THE_REST_M
        is_last_of_eleven = np.median(np.isfinite(depths_m).sum(axis=1)) >= MOST_A_SIDE
        on_his_line = in_the_box and np.median(depths_m[:, player]) <= BOX_M[0] / 2
        is_plain = is_last_of_eleven or (in_the_box and stands_apart)
        if not is_listed and not in_goal.any():
            is_plain = is_plain or on_his_line or stands_apart
        beside_a_keeper = seen[np.ix_(frames, in_goal)].any(axis=1).mean() > 0.5
        if lead_m > 0 and is_plain and not beside_a_keeper:
            in_goal[player] = True
            found.append(int(player))
    return found
