import pytest

from devices.bike.codecs.cycling_power import CyclingPower
from devices.bike.codecs.indoor_bike import IndoorBikeData
from devices.bike.codecs.packet import Sample
from devices.bike.codecs.speed_cadence import SpeedCadence
from devices.bike.interface import BikeReading
from devices.bike.meter import Calibration, Meter
from devices.bike.virtual_power import PowerCurve


def fed(samples_by_time):
    meter = Meter(["bike", "pedals"])
    for now_s, sample in samples_by_time.items():
        meter.feed("bike", sample, now_s)
    return meter


def crank(count, event_s):
    return CyclingPower(power_w=140, crank_revs=count, crank_event_s=event_s).sample()


def test_a_silent_bike_is_unknown_not_zero():
    meter = fed({10: Sample(200, 90, 150)})
    assert meter.reading(12.9) == BikeReading(200, 90, 150)
    assert meter.reading(13) == BikeReading()


def test_each_field_of_a_split_record_ages_by_itself():
    meter = fed({0: Sample(power_w=200), 1: Sample(cadence_rpm=90), 2: Sample()})
    assert meter.reading(2) == BikeReading(200, 90)
    assert meter.reading(3.5) == BikeReading(None, 90)


@pytest.mark.parametrize("every_s", [0.25, 1, 2, 3.5, 4, 5])
def test_power_is_gone_within_four_seconds_however_slow_the_console(every_s):
    meter = fed({n * every_s: Sample(200) for n in range(4)})
    assert meter.reading(3 * every_s + min(every_s, 3.7)).power_w == 200
    assert meter.reading(3 * every_s + 3.9).power_w is None


def test_a_slow_console_keeps_its_cadence_longer():
    meter = fed(dict.fromkeys([0, 4, 8], Sample(200, 90)))
    assert [meter.reading(now_s).cadence_rpm for now_s in (13.9, 14)] == [90, None]


@pytest.mark.parametrize("times_s", [[0, 1, 2, 7], [0, 20, 40]])
def test_outages_do_not_pass_for_a_slow_console(times_s):
    assert fed(dict.fromkeys(times_s, Sample(200))).reading(times_s[-1] + 3).power_w is None


@pytest.mark.parametrize("bpm", [0, 255])
def test_no_strap_is_no_heart_rate(bpm):
    assert fed({0: Sample(heart_rate_bpm=120), 1: Sample(heart_rate_bpm=bpm)}).reading(1) == BikeReading()


def test_back_pedalling_is_zero_watts():
    assert fed({0: Sample(-5)}).reading(0).power_w == 0


@pytest.mark.parametrize("junk", [Sample(32767, 32767.5), Sample(-32768, 251)])
def test_junk_neither_replaces_nor_refreshes_a_value(junk):
    meter = fed({0: Sample(200, 90), 2: junk})
    assert meter.reading(2) == BikeReading(200, 90)
    assert meter.reading(3) == BikeReading()


@pytest.mark.parametrize(
    ("events", "cadences"),
    [
        pytest.param([(5, 1), (7, 2.5)], [None, 80], id="the first event is a baseline"),
        pytest.param([(65535, 63.5), (0, 0.25)], [None, 80], id="both counters roll over"),
        pytest.param([(5, 1), *[(6, 2)] * 4, (7, 7)], [None, 60, 60, 60, 0, 12], id="a stop and a restart"),
        pytest.param([(5, 1), (6, 2), (6, 2.5), (7, 3)], [None, 60, 60, 60], id="time moves with no turn"),
        pytest.param([(5, 1), (6, 2), (900, 3), (902, 4)], [None, 60, 60, 120], id="the count jumps"),
        pytest.param([(5, 1), (6, 2), (0, 0), (1, 0.75)], [None, 60, 60, 80], id="the sensor resets"),
        pytest.param([(5, 1), (6, 2), (7, 2), (8, 2.5)], [None, 60, 60, 120], id="a turn in no time"),
    ],
)
def test_cadence_from_crank_events_a_second_apart(events, cadences):
    meter, seen = fed({}), []
    for now_s, event in enumerate(events):
        meter.feed("bike", crank(*event), now_s)
        seen.append(meter.reading(now_s).cadence_rpm)
    assert seen == cadences


def test_cadence_falls_between_packets_and_expires_with_them():
    meter = fed({0: crank(5, 1), 1: crank(6, 2), 3: crank(6, 2)})
    assert [meter.reading(now_s).cadence_rpm for now_s in (3.9, 4, 6)] == [60, 0, None]


def test_a_slow_sensor_is_not_a_stopped_crank():
    meter = fed({4 * n: crank(6 * n, 4 * n) for n in range(3)})
    assert meter.reading(11.9).cadence_rpm == 90


def test_a_rest_as_long_as_the_sensors_clock_gives_no_false_cadence():
    meter = fed({0: crank(5, 1), 1: crank(6, 2), 65: crank(6, 2), 65.5: crank(7, 2.5)})
    assert meter.reading(65.5).cadence_rpm == 0


def test_frozen_crank_data_never_gates_power():
    assert fed(dict.fromkeys(range(5), crank(5, 1))).reading(4) == BikeReading(140, 0)


def test_each_metric_comes_from_the_first_source_that_measures_it():
    meter = fed({0: Sample(200, 0)})
    meter.feed("pedals", Sample(190, 85), 0)
    assert meter.reading(0) == BikeReading(200, 85)
    meter.feed("bike", Sample(0, 0), 1)
    assert meter.reading(1).power_w == 0
    meter.feed("pedals", Sample(180, 85), 4)
    assert meter.reading(4).power_w == 180


def test_a_source_stuck_at_zero_gives_way_to_one_that_is_not():
    meter, seen = fed({0: Sample(200)}), []
    for now_s in range(1, 5):
        meter.feed("bike", Sample(0), now_s)
        meter.feed("pedals", Sample(190), now_s)
        seen.append(meter.reading(now_s).power_w)
    assert seen == [0, 0, 190, 190]


def on_a_curve():
    """10 W for each km/h, so that one turn a second of the 2.5 m wheel is 90 W."""
    return Meter(["bike", "wheel"], Calibration(wheel_mm=2500, curve=PowerCurve((0, 10))))


def wheel(count, event_s):
    return SpeedCadence(wheel_revs=count, wheel_event_s=event_s).sample()


@pytest.mark.parametrize(
    ("events", "watts"),
    [
        pytest.param([(2**32 - 1, 63.5), (1, 0.5)], [None, 180], id="both counters roll over"),
        pytest.param([(5, 1), *[(7, 2)] * 4], [None, 180, 180, 180, 0], id="the wheel stops"),
        pytest.param([(5, 1), (7, 2), (9000, 3), (9003, 4)], [None, 180, 180, 270], id="the count jumps"),
        pytest.param([(5, 1), (7, 2), (6, 3), (7, 4)], [None, 180, 180, 90], id="the wheel rolls back"),
    ],
)
def test_virtual_power_from_wheel_events_a_second_apart(events, watts):
    meter, seen = on_a_curve(), []
    for now_s, event in enumerate(events):
        meter.feed("wheel", wheel(*event), now_s)
        seen.append(meter.reading(now_s).power_w)
    assert (seen, meter.reading(now_s + 3.9).power_w) == (watts, None)


def test_a_curve_stands_in_only_until_power_is_measured():
    meter, seen = on_a_curve(), []
    for now_s, power_w in enumerate([None, 0, 150, 0, 0, 0, 0]):
        meter.feed("bike", Sample(power_w, speed_mps=5), now_s)
        seen.append(meter.reading(now_s).power_w)
    assert seen == [180, 180, 150, 0, 0, 0, 0]


def watts_each_second(*packets):
    meter, seen = Meter(["bike", "again"]), []
    for now_s, packet in enumerate(packets):
        sample = IndoorBikeData.parse(bytes.fromhex(packet)).sample()
        meter.feed("bike", sample, now_s)
        meter.feed("again", Sample(sample.power_w), now_s)  # The same watts on a second characteristic
        seen.append(meter.reading(now_s).power_w)
    return seen


def test_watts_that_a_console_repeats_at_0_rpm_end_until_the_pedals_turn_again():
    riding, stopped = "4400d007a000c800", "4400d0070000c800"
    assert watts_each_second(riding, *[stopped] * 9, riding) == [200] * 3 + [0] * 7 + [200]


@pytest.mark.parametrize("other", ["4400d0070000c900", "4400d5070000c800"], ids=["watts", "speed"])
def test_a_trainer_that_measures_no_cadence_keeps_its_power_while_anything_moves(other):
    assert min(watts_each_second(*["4400d0070000c800", other] * 5)) == 200


def test_steady_watts_at_0_rpm_count_while_a_cadence_sensor_turns():
    meter = fed(dict.fromkeys(range(9), Sample(200, 0)))
    meter.feed("pedals", Sample(cadence_rpm=85), 8)
    assert meter.reading(8) == BikeReading(200, 85)
