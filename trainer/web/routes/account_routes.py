"""The routes of a rider's account. Its keys only ever come in."""

from collections.abc import Sequence
from typing import Literal

from aiohttp import web

from trainer.bus.messages import Payload
from trainer.errors import UserError
from trainer.review.library.accounts import Account
from trainer.web.account_sync import AccountSync
from trainer.web.routes.game_requests import small_body
from trainer.web.routes.rider_access import RiderAccess, Route

DAMAGED = "What was stored of your account cannot be read. Connect again."


class AccountState(Payload):
    state: Literal["off", "syncing", "in_step", "behind"]
    endpoint: str = ""
    bucket: str = ""
    problems: Sequence[str] = ()


def routes(access: RiderAccess, syncing: AccountSync) -> list[Route]:
    async def state_of(identity: str) -> AccountState:
        try:
            account = await access.off_the_loop(access.records.owners.accounts.read, identity)
        except UserError:
            return AccountState(state="behind", problems=[DAMAGED])
        if account is None:
            return AccountState(state="off")
        outcome = syncing.watch(identity)
        problems = outcome.problems if outcome else []
        state: Literal["behind", "syncing", "in_step"]
        state = "behind" if problems else "syncing" if outcome is None or outcome.is_unfinished else "in_step"
        return AccountState(state=state, endpoint=account.endpoint, bucket=account.bucket, problems=problems)

    async def read(_: web.Request) -> web.Response:
        return access.answer(await state_of(access.who()["identity"]), is_a_use=False)

    async def connect(request: web.Request) -> web.Response:
        identity = access.who()["identity"]
        await syncing.connect(identity, Account.model_validate_json(await small_body(request)))
        return access.answer(await state_of(identity))

    async def disconnect(_: web.Request) -> web.Response:
        await syncing.disconnect(access.who()["identity"])
        return access.answer(AccountState(state="off"))

    return [
        ("GET", "/me/account", read),
        ("PUT", "/me/account", connect),
        ("DELETE", "/me/account", disconnect),
    ]
