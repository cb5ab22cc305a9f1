"""Starts the kiosk, refreshes it until told to stop, and takes it down."""

import asyncio
import itertools
import time
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from urllib.parse import urlsplit

from profiles.settings import Settings
from trainer.app.daemon.journal_screen import JournalScreen
from trainer.app.daemon.signals import StopRequest
from trainer.app.systemd.journal import writes_to_journal
from trainer.app.systemd.notify import Notifier
from trainer.app.terminal.event_log import EventLog
from trainer.app.terminal.screen import Screen
from trainer.app.terminal.state import TerminalState
from trainer.bus.fleet import FleetBus
from trainer.bus.login import broker_login
from trainer.bus.loop import run_with_mqtt
from trainer.bus.topics import KIOSK, RECORDS_ANSWER
from trainer.errors import UserError
from trainer.history.records.server import RecordsServer
from trainer.history.upkeep import upkeep
from trainer.web.auth.certificate import choose_certificate
from trainer.web.auth.tokens import AccessRole, TokenStore
from trainer.web.kiosk.gateway import kiosk_gateway
from trainer.web.kiosk.kiosk import REFRESH_S, Kiosk
from trainer.web.kiosk.request_queue import RequestQueue
from trainer.web.kiosk.token_watch import following_tokens
from trainer.web.kiosk.tokens import KioskAddress, load_tokens, new_tokens, save_tokens

# It never moves to a free one, as a station's does: the wall and the staff keep their links.
USUAL_PORT = 8090


def run_kiosk(settings: Settings) -> None:
    board = TerminalState()
    with (JournalScreen if writes_to_journal() else Screen)(board) as screen:
        run_with_mqtt(_run(settings, screen, EventLog(board, screen.say, screen.warn)))


async def _run(settings: Settings, screen: Screen, event_log: EventLog) -> None:
    if settings.broker is None:
        raise UserError("A kiosk follows the stations on a broker: give --broker mqtt[s]://HOST[:PORT].")
    broker = broker_login(settings.broker, KIOSK, settings.broker_password_file, settings.broker_ca_file)
    fleet, notifier, stop = FleetBus(broker), Notifier(), StopRequest()
    stop.listen()
    request_queue = RequestQueue(
        RecordsServer(settings.data_dir), lambda to, answer: fleet.publish(to, RECORDS_ANSWER, answer)
    )
    kiosk = Kiosk(fleet, request_queue)
    async with AsyncExitStack() as stack:
        event_log.address("Page", await _serve(stack, kiosk, settings))
        event_log.address("MQTT", f"{broker} under trainer/")
        screen.say("`trainer kiosk links`, with the same --data-dir, shows the wall's and the staff's links.")
        await stack.enter_async_context(upkeep(settings))
        await stack.enter_async_context(fleet)
        serving = asyncio.create_task(request_queue.serve())
        stack.callback(serving.cancel)
        notifier.ready()
        for refreshes in itertools.count():
            if stop.has_come:
                break
            if serving.done():
                serving.result()  # a kiosk that keeps no records must not look well
            kiosk.refresh(time.monotonic())
            event_log.broker(fleet.status)
            notifier.progressed(refreshes, time.monotonic())
            await asyncio.sleep(REFRESH_S)
        notifier.stopping()


async def _serve(stack: AsyncExitStack, kiosk: Kiosk, settings: Settings) -> str:
    certificate = choose_certificate(settings)
    tokens = load_tokens(settings.data_dir) or new_tokens(datetime.now(UTC))
    port = USUAL_PORT if settings.http_port is None else settings.http_port
    monitor = settings.monitor_token.get_secret_value() if settings.monitor_token else None
    store = TokenStore({AccessRole.MONITOR: monitor})
    await stack.enter_async_context(following_tokens(store, tokens, settings.data_dir))
    page = await stack.enter_async_context(
        kiosk_gateway(kiosk, store, port, lan=settings.lan, certificate=certificate)
    )
    address = KioskAddress(
        port=urlsplit(page).port or port,
        lan=settings.lan,
        certified=certificate.names if certificate else (),
        own_address=page,
    )
    if address != tokens.door:  # so that it still starts on a disk that has since filled
        save_tokens(settings.data_dir, tokens.model_copy(update={"door": address}))
    return page
