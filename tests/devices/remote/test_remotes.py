import asyncio

import pytest

from devices.bike.direct_connect.connection import DirectConnectTransport
from devices.bike.discovered import DiscoveredDevice
from devices.bike.scan import Scan
from devices.bike.search import listen
from devices.remote import network
from devices.remote.messages import Button, Buzz, Pattern, Status
from devices.remote.remotes import Press
from devices.remote.simulated import SimulatedRemote
from devices.status import DeviceState
from tests.rigs.direct_connect import LOOPBACK
from tests.rigs.remotes import announced_remote, linked, on_loopback
from tests.rigs.waiting import until


@pytest.fixture
def remote(monkeypatch):
    monkeypatch.setattr("devices.remote.remotes.NETWORK_RETRY_S", 0.05)
    return SimulatedRemote()


@pytest.fixture
async def over_tcp(remote):
    async with on_loopback(remote) as port:
        yield DiscoveredDevice(remote.name, f"tcp://{LOOPBACK}:{port}")


@pytest.fixture(params=["bluetooth", "network"])
def paired(request, over_tcp):
    return over_tcp if request.param == "network" else None


async def test_presses_come_up_and_a_buzz_goes_down(remote, paired):
    async with linked(remote, paired) as remotes:
        remote.press(Button.SHIFT_UP, Button.SELECT)
        remote.release(Button.SHIFT_UP, Button.SELECT)
        remote.press(Button.LEFT)
        await until(lambda: remotes.held == {"left"})
        assert remotes.take_presses() == [Press(("shift_up", "select")), Press(("left",))]
        remotes.buzz(Buzz(Pattern.LONG, 0.3, 1))
        await until(lambda: remote.written[-1].hex() == "03041eff")
        assert b"football-trainer" in remote.written[0]


async def test_a_dropped_link_lets_go_of_every_button_and_comes_back(remote, paired):
    async with linked(remote, paired) as remotes:
        remote.press(Button.STEER_LEFT)
        await until(lambda: remotes.held)
        remote.switched_on = False
        remote.disconnect()
        await until(lambda: remotes.status.problem)
        assert not remotes.held
        remote.written.clear()
        remote.switched_on = True
        await until(lambda: remote.written, "a new link", 20)
        assert (remotes.status.state, remotes.held) == (DeviceState.CONNECTED, set())


async def test_an_app_that_has_lost_its_own_buttons_lets_go_too(remote, paired):
    async with linked(remote, paired) as remotes:
        remote.press(Button.UP)
        remote.send(Status(50, is_ready=False).encode())
        await until(lambda: remotes.status.problem == "Simulated remote is not ready")
        assert not remotes.held


async def test_a_press_gets_through_analogue_steering_that_never_pauses(remote, over_tcp):
    async def steer():
        while True:
            remote.send(bytes.fromhex("01 1b 90"))
            await asyncio.sleep(network.SETTLE_S / 6)

    async with linked(remote, over_tcp) as remotes:
        remote.send(bytes.fromhex("01 1b 80"))
        steering = asyncio.create_task(steer())
        remote.press(Button.SELECT)
        try:
            await until(lambda: remotes.held == {"select"}, "the press", 10)
        finally:
            steering.cancel()
        assert len(remote.written) == 1  # on the first link


async def test_nonsense_on_the_socket_ends_the_link_and_says_so(remote, over_tcp):
    async with linked(remote, over_tcp) as remotes:
        remote.press(Button.UP)
        await until(lambda: remotes.held)
        remote.send(bytes(8))
        await until(lambda: "does not speak OpenBikeControl" in (remotes.status.problem or ""))
        assert not remotes.held


async def test_a_remote_is_heard_on_the_network_and_followed_to_a_new_port_by_its_id(remote, monkeypatch):
    monkeypatch.setenv("FOOTBALL_TRAINER_MDNS", LOOPBACK)
    neighbours = SimulatedRemote()
    async with (
        on_loopback(remote) as port,
        on_loopback(neighbours) as old_port,
        announced_remote("Phone", port, "ours"),
        announced_remote("Phone 2", old_port, "theirs"),
    ):
        survey = Scan([DirectConnectTransport([network.REMOTES])])
        heard = await listen(survey, lambda device: device.other_address == "ours", 10, 0)
        assert any(device.is_remote and device.name == "Phone" for device in heard)
        async with linked(
            remote, DiscoveredDevice("Phone", f"tcp://{LOOPBACK}:{old_port}", other_address="ours")
        ):
            assert neighbours.advertising
