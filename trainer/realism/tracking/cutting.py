"""The one way from tracks to clips: bridge what can be bridged, then cut where it loses least."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from trainer.realism.tracking.bridging import bridged_ball, bridged_players, without_glitches
from trainer.realism.tracking.clip import FRAME_S, KEEPER, TEAMS, Array, Mask
from trainer.realism.tracking.identities import home_attacking_right, with_keepers, with_strays_claimed
from trainer.realism.tracking.raw_tracks import BALL, Label, RawTracks
from trainer.realism.tracking.tracks import Tracks, runs
from trainer.realism.tracking.validation import FEWEST_A_SIDE, MOST_A_SIDE, is_near_the_pitch, why_unplayable

SHORTEST_S = 2.0
SHORTEST_SAMPLE_S = 0.8  # what is left of a vendor's sample of one second
WORTH_WATCHING_S = 5.0
# A clip is worth the seconds for which its players were seen, and more where they matter to the play.
BY_THE_BALL_M = 3.0
BY_THE_BALL_WORTH = 20.0
KEEPER_WORTH = 3.0
SCRAP_WORTH = 0.5  # of a clip that is too short to watch
CUT_COST = 40.0


class CutClip(NamedTuple):
    recording: RawTracks  # its times are the tracks' own
    keeper_ids: tuple[str, str]  # home and away, whose ids in the recording are KEEPER


class Cut(NamedTuple):
    clips: list[CutClip]
    left_out: list[str]  # for each stretch of play that gave no clip, why


def cut_into_clips(period: Tracks) -> Cut:
    spells = list(_spells(period))
    is_a_sample = all(len(sighted.times) * FRAME_S <= WORTH_WATCHING_S for sighted, _ in spells)
    shortest_s = SHORTEST_SAMPLE_S if is_a_sample else SHORTEST_S
    cut = Cut([], [])
    for sighted, filled in spells:
        spans = _best_spans(sighted, filled, shortest_s)
        if not spans:
            cut.left_out.append(_why_none(sighted, shortest_s))
        for clip in (_clip(_during(sighted, span), _during(filled, span)) for span in spans):
            if reason := why_unplayable(clip.recording):
                cut.left_out.append(reason)
            else:
                cut.clips.append(clip)
    return cut


def _spells(period: Tracks) -> Iterator[tuple[Tracks, Tracks]]:
    """Each stretch of play with a ball throughout: as it was seen, and with its gaps bridged."""
    for part in with_keepers(home_attacking_right(period)).at_clip_rate():
        sighted = _cleaned(with_strays_claimed(_cleaned(part)))
        filled = replace(sighted, players=bridged_players(sighted), ball=bridged_ball(sighted))
        for spell in runs(~np.isnan(filled.ball[:, 0])):
            yield _during(sighted, spell), _during(filled, spell)


def _cleaned(tracks: Tracks) -> Tracks:
    players, ball = without_glitches(tracks)
    for path in (players, ball):
        path[~is_near_the_pitch(path)] = np.nan
    return replace(tracks, players=players, ball=ball)


def _during(tracks: Tracks, span: slice) -> Tracks:
    return replace(
        tracks,
        times=tracks.times[span],
        players=tracks.players[span],
        ball=tracks.ball[span],
        live=tracks.live[span],
    )


def _worth(sighted: Tracks, filled: Tracks) -> Array:
    """(frame, player)"""
    by_the_ball = np.linalg.norm(sighted.players - filled.ball[:, None], axis=-1) <= BY_THE_BALL_M
    usual = np.where(sighted.among(sighted.keepers), KEEPER_WORTH, 1.0)
    return np.asarray(FRAME_S * sighted.seen * np.where(by_the_ball, BY_THE_BALL_WORTH, usual))


def _best_spans(sighted: Tracks, filled: Tracks, shortest_s: float) -> list[slice]:
    """A clip holds only those who have a position throughout it. So each cut keeps someone, at a price."""
    present = sighted.seen.any(axis=0)
    placed, sides = filled.seen[:, present], np.column_stack([sighted.of_team(t)[present] for t in TEAMS])
    edges = np.array([0, *np.flatnonzero(np.diff(placed, axis=0).any(axis=1)) + 1, len(placed)])
    missing, worth = (_totals(each)[edges] for each in (~placed, _worth(sighted, filled)[:, present]))
    best = np.zeros(len(edges))  # the most that the frames before each edge can be worth
    start_of: dict[int, int] = {}  # of the clip that ends there, if one does
    for end in range(1, len(edges)):
        kept = (worth[end] - worth[:end]) * (missing[end] == missing[:end])
        seconds = ((edges[end] - edges[:end] - 1) * FRAME_S).round(3)
        value = kept.sum(axis=1) * np.where(seconds < WORTH_WATCHING_S, SCRAP_WORTH, 1.0)
        will_do = (seconds >= shortest_s) & ((kept > 0) @ sides.astype(int) >= FEWEST_A_SIDE).all(axis=1)
        # The first clip of a spell is free: any clip is better than none.
        totals = np.where(will_do, best[:end] + value - CUT_COST * (best[:end] > 0), 0.0)
        best[end] = max(totals.max(), best[end - 1])
        if totals.max() > best[end - 1]:
            start_of[end] = int(totals.argmax())
    spans, end = [], len(edges) - 1
    while end:
        if end in start_of:
            spans.append(slice(edges[start_of[end]], edges[end]))
        end = start_of.get(end, end - 1)
    return spans[::-1]


def _totals(by_frame: Array | Mask) -> Array:
    """Of the frames before each, and of them all."""
    return np.concatenate([np.zeros((1, by_frame.shape[1])), by_frame.cumsum(axis=0)])


def _clip(sighted: Tracks, filled: Tracks) -> CutClip:
    worth = _worth(sighted, filled).sum(axis=0) * filled.seen.all(axis=0)
    ranked = [int(player) for player in np.argsort(-worth, kind="stable") if worth[player]]
    cast, keeper_ids = [], []
    for team in TEAMS:
        squad = [player for player in ranked if sighted.labels[player].team == team]
        keepers = [player for player in squad if sighted.labels[player] in sighted.keepers]
        outfield = [player for player in squad if player not in keepers]
        cast += sorted(keepers[:1] + outfield[: MOST_A_SIDE - 1])
        keeper_ids.append(sighted.labels[keepers[0]].player if keepers else KEEPER)
    own = [sighted.labels[player] for player in cast]
    labels = [Label(label.team, KEEPER) if label in sighted.keepers else label for label in own]
    positions = np.concatenate([filled.players[:, cast], filled.ball[:, None]], axis=1).round(2)
    bridged = np.column_stack([~sighted.seen[:, cast], np.isnan(sighted.ball[:, 0])])
    is_whole = not bridged.any() and all(Label(team, KEEPER) in labels for team in TEAMS)
    recording = RawTracks(
        (*labels, Label(BALL, BALL)), sighted.times, positions, None if is_whole else bridged
    )
    return CutClip(recording, (keeper_ids[0], keeper_ids[1]))


def _why_none(spell: Tracks, shortest_s: float) -> str:
    seconds = spell.times[-1] - spell.times[0]
    if round(seconds, 3) < shortest_s:
        return f"the ball is in play and in view for {seconds:.1f} s. A clip needs {shortest_s:g} s."
    in_view = {team: round(spell.seen[:, spell.of_team(team)].sum(axis=1).mean()) for team in TEAMS}
    team = min(TEAMS, key=in_view.__getitem__)
    return f"{team} has {in_view[team]} in view. A clip needs {FEWEST_A_SIDE} a side throughout."
