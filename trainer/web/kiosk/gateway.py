"""Serves the kiosk's page, its link, its health and its metrics."""

from contextlib import AbstractAsyncContextManager
from functools import partial

from trainer.web.application import new_application
from trainer.web.auth.certificate import Certificate
from trainer.web.auth.tokens import AccessRole, TokenStore
from trainer.web.kiosk.kiosk import Kiosk
from trainer.web.kiosk.metrics import health_of, registry_of
from trainer.web.kiosk.websocket import RULES, open_page
from trainer.web.link.links import Links
from trainer.web.server import serving


def kiosk_gateway(
    kiosk: Kiosk, tokens: TokenStore, port: int, *, lan: bool = False, certificate: Certificate | None = None
) -> AbstractAsyncContextManager[str]:
    """Gives the URL for the computer's own screen. That is the wall, which anyone can walk up to."""
    app = new_application(
        "kiosk.html",
        Links(partial(open_page, kiosk), RULES),
        tokens,
        certificate,
        own_screen=AccessRole.WALL,
        health=partial(health_of, kiosk),
        registry=registry_of(kiosk),
    )
    return serving(app, port, lan=lan, certificate=certificate)
