"""The broker and the page."""

from contextlib import AsyncExitStack
from functools import partial

from devices.headset.webxr.headset import WebXrHeadset
from profiles.settings import DeviceChoice, Settings
from trainer.app.daemon.desktop_interface import DaemonDesktop
from trainer.app.daemon.ports import HTTP_PORT, MQTT_PORT, serve
from trainer.app.terminal.event_log import EventLog
from trainer.app.terminal.qr_code import JoinCodePrinter
from trainer.app.terminal.screen import Screen
from trainer.bus.address import BrokerAddress
from trainer.bus.broker import embedded_broker
from trainer.bus.login import broker_login
from trainer.history.records.client import RecordsClient
from trainer.web.auth.certificate import choose_certificate
from trainer.web.auth.pairing_code import LIFE_S
from trainer.web.auth.tokens import new_token
from trainer.web.gateway import web_gateway
from trainer.web.headset.server import HeadsetServer
from trainer.web.metrics import StationMetrics


async def start_servers(
    servers: AsyncExitStack,
    settings: Settings,
    screen: Screen,
    event_log: EventLog,
    station_metrics: StationMetrics,
    records: RecordsClient,
    webxr: WebXrHeadset,
    desktop: DaemonDesktop | None = None,
) -> BrokerAddress:
    certificate = choose_certificate(settings)
    if settings.broker is None:
        broker = await serve(servers, embedded_broker, settings.mqtt_port, MQTT_PORT)
    else:
        broker = broker_login(
            settings.broker, settings.station, settings.broker_password_file, settings.broker_ca_file
        )
    takes_a_headset = settings.headset is DeviceChoice.AUTO
    headsets = HeadsetServer(webxr, settings, records, certificate) if takes_a_headset else None
    gateway = partial(
        web_gateway,
        broker,
        settings.station,
        token=new_token() if settings.lan else None,
        data_dir=settings.data_dir,
        records=records,
        certificate=certificate,
        station_metrics=station_metrics,
        monitor_token=settings.monitor_token.get_secret_value() if settings.monitor_token else None,
        on_join_links=JoinCodePrinter(screen, is_self_signed=settings.tls_cert is None).show,
        headsets=headsets,
        desktop=desktop,
        strava_url=settings.strava_url,
    )

    event_log.address("Page", page := await serve(servers, gateway, settings.http_port, HTTP_PORT))
    event_log.address("MQTT", f"{broker} under trainer/{settings.station}/")
    if desktop:
        await desktop.on_serving(page)
    if headsets and settings.webxr:
        await _invite_a_headset(headsets, screen, event_log)
    elif settings.webxr:
        screen.say(f"No headset's browser can join, because the headset is set to {settings.headset}.")
    return broker


async def _invite_a_headset(headsets: HeadsetServer, screen: Screen, event_log: EventLog) -> None:
    code = await headsets.show_new_code()
    if addresses := await headsets.addresses():
        event_log.address("Headset", addresses[0])
        screen.say(
            f"Open that in the headset's browser, and type {code.digits} within {LIFE_S // 60} minutes."
        )
    else:
        screen.say("No headset can reach this computer, because it is on no network.")
