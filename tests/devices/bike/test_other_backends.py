"""The in-process backend, given the ways of bleak's CoreBluetooth and WinRT backends."""

import asyncio
from dataclasses import replace

import pytest
from bleak.backends.device import BLEDevice
from bleak.backends.scanner import AdvertisementData
from bleak.exc import BleakGATTProtocolError

from devices.bike import uuids
from devices.bike.bluetooth import connection
from devices.bike.bluetooth.adverts import Adverts
from devices.bike.discovered import Ability, DiscoveredDevice
from devices.bike.factory import open_bike
from devices.bike.interface import Load
from devices.bike.options import BikeOptions
from devices.bike.simulated.backend import in_process_backend
from devices.bike.simulated.machine import Machine

Client = in_process_backend().client
FTMS = uuids.FITNESS_MACHINE_SERVICE


def reached_through(client):
    machine = Machine()
    machine.pedal(180, 90)
    backend = replace(in_process_backend(machine), client=client)
    return machine, open_bike(machine.address, (), BikeOptions(), backend)


def advert(name=None, services=(), data=None, rssi=-60):
    return AdvertisementData(name, {}, data or {}, list(services), None, rssi, ())


def test_an_advert_and_its_scan_response_are_one_device():
    adverts = Adverts(BLEDevice("A", None, None))
    adverts.on_advert(advert(services=[FTMS]))
    adverts.on_advert(advert("Mine"))
    assert adverts.on_advert(advert()) == DiscoveredDevice("Mine", "A", -60, {Ability.FTMS})


def test_a_rower_stays_one_in_the_advert_that_does_not_say_so():
    adverts = Adverts(BLEDevice("A", "Rower", None))
    adverts.on_advert(advert(data={FTMS: b"\x01\x10\x00"}))
    assert not adverts.on_advert(advert(services=[FTMS])).is_bike


@pytest.mark.parametrize("unmeasured", [127, -127])
def test_a_signal_that_was_not_measured_is_never_taken_for_a_strong_one(unmeasured):
    adverts = Adverts(BLEDevice("A", None, None))
    signals = [adverts.on_advert(advert(rssi=rssi)).signal_dbm for rssi in (unmeasured, -80, unmeasured)]
    assert signals == [-127, -80, -80]


async def test_macos_withdraws_a_request_to_connect_that_times_out(riding, monkeypatch):
    withdrawn = []

    class Unanswered(Client):
        async def connect(self, pair, **_):
            try:
                await asyncio.wait_for(asyncio.Event().wait(), self._timeout)
            except TimeoutError:  # A cancellation leaves it standing.
                withdrawn.append(self)
                raise

    monkeypatch.setattr(connection, "CONNECT_TIMEOUT_S", 1)
    monkeypatch.setattr(connection, "BLEAKS_SHARE", 0.01)
    async with riding(reached_through(Unanswered)[1]) as ride:
        await ride.until_problem("timed out")
        assert withdrawn


async def test_macos_subscribes_again_after_a_refusal(riding, monkeypatch):
    started, refusals = set(), [BleakGATTProtocolError(0x0E)]

    class Remembering(Client):
        async def start_notify(self, characteristic, callback, **_):
            if characteristic.uuid in started:
                raise ValueError("already started")
            started.add(characteristic.uuid)
            if characteristic.uuid == uuids.CONTROL_POINT and refusals:
                raise refusals.pop()
            await super().start_notify(characteristic, callback)

        async def stop_notify(self, characteristic):
            started.remove(characteristic.uuid)

    monkeypatch.setattr("devices.bike.control.controller.RETRIES_S", [0.01])
    machine, bike = reached_through(Remembering)
    async with riding(bike) as ride:
        await ride.until(lambda: uuids.CONTROL_POINT in machine.subscribers)
        machine.report(0)
        await ride.under_load(Load(300, hold=True), lambda: machine.brake.mode == "erg")


async def test_a_call_that_windows_cancels_does_not_end_the_search(riding):
    cancellations = [asyncio.CancelledError()]

    class Cancelled(Client):
        async def connect(self, pair, **_):
            if cancellations:
                raise cancellations.pop()
            await super().connect(pair)

    machine, bike = reached_through(Cancelled)
    async with riding(bike) as ride:
        await ride.until(lambda: machine.subscribers)
