import pytest

from profiles.settings import Settings
from tests.rigs.daemon import until
from trainer import pairing
from trainer.daemon.hardware import bike_options, choose_bike
from trainer.errors import UserError

ADDRESS = "F2:00:00:00:00:01"


async def test_the_first_bike_is_remembered_and_a_bare_power_scale_is_its_own(tmp_path):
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
