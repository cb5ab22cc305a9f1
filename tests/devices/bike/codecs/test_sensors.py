import pytest

from devices.bike.codecs.heart_rate import HeartRate
from devices.bike.codecs.packet import PacketError
from devices.bike.codecs.speed_cadence import SpeedCadence


@pytest.mark.parametrize(
    ("data", "packet"),
    [
        ("0048", HeartRate(heart_rate_bpm=72)),
        ("012c01", HeartRate(heart_rate_bpm=300)),
        ("0490", HeartRate(heart_rate_bpm=144, contact=False)),
        ("1e96e80300020001", HeartRate(heart_rate_bpm=150, contact=True, energy_kj=1000, rr_s=(0.5, 0.25))),
        ("0107000100000a", SpeedCadence(wheel_revs=65543, wheel_event_s=2.5)),
        ("0209000001", SpeedCadence(crank_revs=9, crank_event_s=0.25)),
        (
            "0307000000000409000008",
            SpeedCadence(wheel_revs=7, wheel_event_s=1, crank_revs=9, crank_event_s=2),
        ),
    ],
)
def test_both_ways(data, packet):
    assert packet.parse(bytes.fromhex(data)) == packet
    assert packet.encode().hex() == data


def test_a_strap_off_the_skin_gives_no_rate_but_one_that_cannot_tell_does():
    assert [HeartRate.parse(bytes([flags, 144])).sample().heart_rate_bpm for flags in (4, 0, 2)] == [
        0,
        144,
        144,
    ]


def test_a_cut_keeps_whole_fields_only():
    assert HeartRate.parse(bytes.fromhex("1050000200")) == HeartRate(
        heart_rate_bpm=80, rr_s=(0.5,), truncated=True
    )
    sample = SpeedCadence.parse(bytes.fromhex("03070000000004090000")).sample()
    assert (sample.wheel.count, sample.crank) == (7, None)
    with pytest.raises(PacketError, match="cut off"):
        HeartRate.parse(b"\x01\x50")
