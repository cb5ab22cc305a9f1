"""Hands a tracked moment to the engine and films what it makes of it."""

import numpy as np

from profiles.formats import FORMATS
from profiles.match import MAX_MINUTES, MatchSetup
from profiles.names import FormatName
from sim.staging import Moment, stage
from trainer.realism.tracking.clip import FRAME_S, TEAMS, Array, Clip
from trainer.realism.tracking.from_sim import FRAME_TICKS
from trainer.realism.tracking.moment import moment_at, with_keepers
from trainer.realism.tracking.raw_tracks import BALL, RawTracks

RUN_OFF_M = 5.0


def format_of(clip: Clip) -> FormatName:
    """The smallest format with places for the players, on a pitch that holds them."""
    # With a keeper out of shot, the players in view say nothing of how many there are.
    if np.count_nonzero(~clip.outfield) == len(TEAMS):
        for name in FormatName:
            pitch = FORMATS[name].pitch
            edge = np.array([pitch.length_m, pitch.width_m]) / 2 + RUN_OFF_M
            if np.bincount(clip.teams).max() <= name.a_side and (np.abs(clip.players) <= edge).all():
                return name
    return FormatName.ELEVEN


def play_on(moment: Moment, game_format: FormatName, seed: int, frames: int) -> Array:
    """(frame, the moment's players and then the ball, xy): the moment itself and that many frames more."""
    # The longest game there is, so that half time never interrupts.
    setup = MatchSetup(seed=seed, format=game_format, minutes=MAX_MINUTES)
    game, ids = stage(setup, with_keepers(moment, game_format))
    players, ball = [game.state.players[i] for i in ids[: len(moment.players)]], game.state.ball.flight
    # As tracked, not as staged: the engine brings anyone far off the pitch back to its edge.
    paths = [[(now.x, now.y) for now in (*(player.now for player in moment.players), moment.ball)]]
    for _ in range(frames):
        game.step(ticks=FRAME_TICKS)
        paths.append([*((player.x, player.y) for player in players), (ball.x, ball.y)])
    return np.array(paths)


def continuation(recording: RawTracks, seed: int, frames: int) -> RawTracks:
    """From the recording's last frame, with its ids in its order."""
    clip = recording.clip()
    paths = play_on(moment_at(clip, len(clip.ball) - 1), format_of(clip), seed, frames)
    paths[1:] = paths[1:].round(2)
    in_file_order = np.argsort(recording.player_tracks + recording.tracks(BALL))
    times = np.linspace(0, frames * FRAME_S, frames + 1)
    bridged = None if recording.bridged is None else np.pad(recording.bridged[-1:], ((0, frames), (0, 0)))
    return RawTracks(recording.labels, times, paths[:, in_file_order], bridged)
