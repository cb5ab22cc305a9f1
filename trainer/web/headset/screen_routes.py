"""What the station's own screen asks, to pair a headset. A phone may not: a pairing outlasts its token."""

from collections.abc import Awaitable, Callable

from aiohttp import web

from devices.status import DeviceState
from trainer.bus.messages import Payload
from trainer.errors import UserError
from trainer.web.auth import access
from trainer.web.headset.server import HeadsetServer


class HeadsetPairing(Payload):
    addresses: list[str]  # the likeliest first, and none while the port is closed
    is_open: bool
    is_self_signed: bool
    code: str | None
    seconds_left: int
    paired: int
    has_a_page: bool  # a paired headset's browser is on the station's page
    is_worn: bool


def add_routes(app: web.Application, server: HeadsetServer | None) -> None:
    """With no server, the station takes no headset's browser, and each route answers null."""

    def after(
        act: Callable[[HeadsetServer], Awaitable[object]] | None,
    ) -> Callable[..., Awaitable[web.Response]]:
        async def handle(request: web.Request) -> web.Response:
            if not access.is_own_screen(request):
                raise web.HTTPForbidden(text="A headset is paired only on the station's own screen.")
            if server is None:
                return web.json_response(None)
            try:
                if act:
                    await act(server)
            except UserError as error:
                raise web.HTTPConflict(text=str(error)) from None
            return web.json_response(text=(await _pairing(server)).model_dump_json())

        return handle

    app.router.add_get("/headsets", after(None))
    app.router.add_post("/headsets/code", after(HeadsetServer.show_new_code))
    app.router.add_delete("/headsets", after(HeadsetServer.forget_all))
    if server:
        app.cleanup_ctx.append(server.running)


async def _pairing(server: HeadsetServer) -> HeadsetPairing:
    addresses = await server.addresses()
    seconds_left = server.code_seconds_left
    return HeadsetPairing(
        addresses=addresses,
        is_open=server.port is not None,
        is_self_signed=not (server.certificate and server.certificate.names),
        code=server.code.digits if server.code and seconds_left else None,
        seconds_left=seconds_left,
        paired=len(server.paired),
        has_a_page=server.headset.has_a_page,
        is_worn=server.headset.status.state is DeviceState.CONNECTED,
    )
