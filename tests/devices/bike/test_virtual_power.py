import pytest

from devices.bike.virtual_power import NAMED_CURVES, PowerCurve

MPS_PER_MPH = 0.44704


@pytest.mark.parametrize(("mph", "watts"), [(16.1, 164), (20, 258), (25, 431)])
def test_the_road_machine_gives_its_published_watts(mph, watts):
    assert round(PowerCurve.parse("Kinetic Road Machine").watts(mph * MPS_PER_MPH)) == watts


@pytest.mark.parametrize("name", NAMED_CURVES)
def test_named_curves_rise_from_nothing_through_a_riders_range(name):
    watts = [PowerCurve.parse(name).watts(speed_mps) for speed_mps in range(20)]
    assert (watts[0], watts == sorted(watts), 150 < watts[9] < 300) == (0, True, True)


@pytest.mark.parametrize("text", ["10,2,0,0.001", " 10, 2, 0, 1e-3 ", "10 2 0 .001"])
def test_own_coefficients_are_for_kmh_constant_first(text):
    curve = PowerCurve.parse(text)
    assert (curve.watts(10), curve.watts(0)) == (pytest.approx(10 + 72 + 46.656), 0)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((text, "Give kinetic-road-machine") for text in ("", "fluid", "5", "0,nan", "0;3,2", "1," * 6)),
        ("0.0046,0,3.26,0", "2934 W at 30 km/h"),
        ("0,1e308,-1e308", "at 30 km/h"),
    ],
)
def test_a_bad_curve_says_why(text, cause):
    with pytest.raises(ValueError, match=cause):
        PowerCurve.parse(text)
