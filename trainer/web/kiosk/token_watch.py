"""Keeps a running kiosk's token store in step with its file of tokens, and with the clock."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Callable
from datetime import UTC, datetime
from pathlib import Path

from trainer.errors import UserError
from trainer.web.auth.tokens import AccessRole, TokenStore
from trainer.web.kiosk.tokens import Tokens, load_tokens

CHECK_EVERY_S = 0.25  # sooner than anyone can open a link that has just been made

log = logging.getLogger(__name__)


@contextlib.asynccontextmanager
async def following_tokens(
    store: TokenStore, tokens: Tokens, data_dir: Path, now: Callable[[], datetime] = lambda: datetime.now(UTC)
) -> AsyncIterator[None]:
    """While the file is missing or damaged, the last tokens stand, and still expire."""

    def apply(known: Tokens) -> None:
        store.replace(AccessRole.WALL, [known.wall])
        store.replace(AccessRole.STAFF, known.good_for_staff(now()))

    async def follow(known: Tokens) -> None:
        problem = None
        while True:
            await asyncio.sleep(CHECK_EVERY_S)
            try:
                stored = await asyncio.to_thread(load_tokens, data_dir)
                known, problem = stored or known, None
            except UserError as error:
                if str(error) != problem:
                    log.warning("%s", error)
                problem = str(error)
            apply(known)

    apply(tokens)
    following = asyncio.create_task(follow(tokens))
    try:
        yield
    finally:
        following.cancel()
