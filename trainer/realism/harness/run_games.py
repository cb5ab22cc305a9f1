"""Plays games and tallies them, on every core."""

import multiprocessing
import signal
from collections.abc import Iterator, Sequence

from profiles.match import MatchSetup
from sim.game import Game
from trainer.realism.harness.defending import measure_defending
from trainer.realism.harness.incidents import measure_incidents
from trainer.realism.harness.invariants import check_soundness
from trainer.realism.harness.movement import measure_movement
from trainer.realism.harness.positions import measure_positions
from trainer.realism.harness.shape import Figures, window_figures
from trainer.realism.harness.tally import Measurements
from trainer.realism.tracking.from_sim import Stretch, restart_of, tracked_stretches
from trainer.realism.tracking.touches import touches


def replay_options(setup: MatchSetup) -> str:
    """The options of `trainer match` that play this game again."""
    options = f"--seed {setup.seed} --format {setup.format} --level {setup.home.level}"
    if setup.away.level != setup.home.level:
        options += f" --opponent-level {setup.away.level}"
    for flag, team in (("--formation", setup.home), ("--opponent-formation", setup.away)):
        if team.formation is not None:
            options += f" {flag} {team.formation}"
    if setup.offside is not None:
        options += " --offside" if setup.offside else " --no-offside"
    return f"{options} --opponent {setup.away.style} --minutes {setup.minutes:g}"


def measure_play(before: Stretch | None, stretch: Stretch, tally: Measurements) -> Figures:
    """Tallies a stretch, and returns the figures of its ten-second windows."""
    if stretch.in_play:
        measure_incidents(stretch, restart_of(before), tally)
        measure_defending(stretch, tally)
        measure_positions(stretch, tally)
    if not stretch.is_clip:
        return {}
    touched = touches(stretch.clip)
    measure_movement(stretch.clip, touched, stretch.start_s, tally)
    tally.point_at("long stretch", stretch.start_s + 10)
    return window_figures(stretch.clip, touched, stretch.states["pitch"]["length_m"][0])


def tally_game(setup: MatchSetup) -> Measurements:
    game, tally, before = Game(setup), Measurements(replay_options(setup)), None
    for stretch in tracked_stretches(game):
        check_soundness(before, stretch, tally)
        for name, values in measure_play(before, stretch, tally).items():
            tally.average(name, values)
        before = stretch
    home, away = game.snapshot().score
    if home + away != tally.totals["goal"]:
        tally.note("law broken", setup.minutes * 60)
    tally.count("games")
    tally.count("home wins", home > away)
    tally.count("away wins", away > home)
    return tally


def tally_games(setups: Sequence[MatchSetup], jobs: int) -> Iterator[Measurements]:
    """In the order given, so the result does not depend on the number of jobs."""
    if jobs == 1:
        yield from map(tally_game, setups)
        return
    # Workers leave Ctrl-C to the parent, which ends them as it leaves the pool.
    with multiprocessing.get_context("spawn").Pool(
        jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)
    ) as pool:
        yield from pool.imap(tally_game, setups)
