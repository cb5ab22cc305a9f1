import asyncio
import time

import pytest

from devices.bike.interface import Load
from profiles.settings import Settings
from tests.rigs.direct_connect import direct_connect
from tests.rigs.waiting import until
from trainer.app.config import pairing
from trainer.app.daemon.device_factory import bike_options, choose_bike
from trainer.errors import UserError

ADDRESS = "F2:00:00:00:00:01"


async def test_a_named_bike_is_remembered_and_a_bare_power_scale_is_its_own(tmp_path):
    with pytest.raises(UserError, match="none is paired"):
        bike_options(Settings(data_dir=tmp_path, power_scale="1.05"))
    bike_options(Settings(data_dir=tmp_path)).remember(ADDRESS, "Mine")
    await until(lambda: pairing.load(tmp_path, "home").bike, "the pairing file")
    options = bike_options(Settings(data_dir=tmp_path, power_scale="1.05, Pedals=0.9", control="off"))
    assert (options.remembered_bike.address, options.control) == (ADDRESS, "off")
    assert options.calibration(options.remembered_bike.device).power_scale == 1.05
    assert options.power_scales["Pedals"] == 0.9


def test_a_log_that_cannot_be_replayed_is_one_line(tmp_path):
    with pytest.raises(UserError, match=r"gone\.log"):
        choose_bike(Settings(data_dir=tmp_path, bike=f"replay:{tmp_path / 'gone.log'}"))


async def test_a_load_that_could_not_be_lifted_is_lifted_by_the_next_run(tmp_path):
    async def run_until(bike, condition):
        running = asyncio.create_task(bike.run(lambda: None))
        await until(condition)
        running.cancel()
        await asyncio.wait([running])

    def heavy_then_unreachable():
        first.ask(Load(400, hold=True), time.monotonic())
        trainer.answers = brake.load_w() < 100
        return not trainer.answers

    async with direct_connect() as trainer:
        settings, brake = Settings(data_dir=tmp_path, bike=trainer.address), trainer.machine.brake
        trainer.machine.pedal(200, 85)
        first = choose_bike(settings)
        await run_until(first, heavy_then_unreachable)
        assert brake.load_w() >= 100
        await until((tmp_path / "home.load-on").exists)
        trainer.answers = True
        await run_until(choose_bike(settings), lambda: brake.load_w() < 60)
    await until(lambda: not (tmp_path / "home.load-on").exists())


def test_a_power_scale_may_be_up_to_ten(tmp_path):
    pairing.remember(tmp_path, "home", ADDRESS, "Mine", power_scale=10)
    assert bike_options(Settings(data_dir=tmp_path, power_scale="10")).power_scales[ADDRESS] == 10
    with pytest.raises(UserError, match=r"0\.25 to 10"):
        bike_options(Settings(data_dir=tmp_path, power_scale="10.5"))
