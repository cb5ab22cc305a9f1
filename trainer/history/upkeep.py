"""What goes on in the background wherever a history is kept: uploads, and the league's other games."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from profiles.settings import Settings
from trainer.errors import UserError
from trainer.history.database.database import history_stamps, open_database
from trainer.history.database.identity import name_of
from trainer.history.database.training import leagues_awaiting_games, read_league, save_league
from trainer.history.season.league import League
from trainer.history.season.other_games import play_other_games
from trainer.history.uploads.intervals import Intervals
from trainer.history.uploads.outbox import Outbox
from trainer.history.uploads.strava import Strava
from trainer.review.worker import BACKGROUND_NICENESS, Worker

LOOK_EVERY_S = 1.0
RETRY_S = 60.0
EXIT_LIMIT_S = 3.0

log = logging.getLogger(__name__)


@asynccontextmanager
async def upkeep(settings: Settings) -> AsyncIterator[None]:
    """Each job has a worker, since the first games may have to wait for the engine to compile."""
    folder, (exporter, player) = settings.data_dir, (Worker(BACKGROUND_NICENESS) for _ in range(2))
    jobs = (
        Outbox(folder, Intervals, settings.intervals_url, exporter).run(),
        Outbox(folder, Strava, settings.strava_url or "", exporter).run(),
        _keep_playing(folder, player),
    )
    tasks = list(map(asyncio.create_task, jobs))
    try:
        yield
    finally:
        for _ in range(2):  # the first time, a token that is on its way is still waited for
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks, timeout=EXIT_LIMIT_S)
        await asyncio.gather(exporter.aclose(), player.aclose())


def play_awaited_games(data_dir: Path) -> None:
    for identity, league in _awaiting(data_dir).items():
        others = play_other_games(league)
        with open_database(data_dir) as database, database.writing():
            rider = name_of(database, identity)
            now = read_league(database, rider) if rider else None
            if rider and now and (now.seed, now.season.number) == (league.seed, league.season.number):
                save_league(database, rider, now.with_others(others))


async def _keep_playing(data_dir: Path, worker: Worker) -> None:
    seen = None
    while True:
        try:
            stamps = await asyncio.to_thread(history_stamps, data_dir)
            awaiting = await asyncio.to_thread(_awaiting, data_dir) if stamps != seen and any(stamps) else {}
            if awaiting:
                await worker.run(partial(play_awaited_games, data_dir))
            seen = stamps
        except (UserError, OSError) as error:  # the recorder and the kiosk's server tell of a failing disk
            log.debug("The league's other games have not been played. %s", error)
            await asyncio.sleep(RETRY_S)
        await asyncio.sleep(LOOK_EVERY_S)


def _awaiting(data_dir: Path) -> dict[str, League]:
    with open_database(data_dir) as database:
        return leagues_awaiting_games(database)
