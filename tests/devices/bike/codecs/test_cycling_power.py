import struct

import pytest

from devices.bike.codecs.cycling_power import CyclingPower
from devices.bike.codecs.packet import PacketError


def test_every_field_has_its_place_width_and_unit():
    data = struct.pack("<HhBHIHHHhhhh", 0x0FF5, -5, 103, 80, 100_000, 3072, 41, 3072, 400, -20, 1600, -64)
    data += struct.pack("<3BHHH", 1, 2, 3, 10, 190, 77)
    packet = CyclingPower(
        power_w=-5,
        balance_percent=51.5,
        accumulated_torque_nm=2.5,
        wheel_revs=100_000,
        wheel_event_s=1.5,
        crank_revs=41,
        crank_event_s=3,
        max_force_n=400,
        min_force_n=-20,
        max_torque_nm=50,
        min_torque_nm=-2,
        extreme_angles_raw=0x030201,
        top_dead_spot_deg=10,
        bottom_dead_spot_deg=190,
        accumulated_energy_kj=77,
    )
    assert CyclingPower.parse(data) == packet
    assert packet.encode() == data


def test_qualifier_flags_add_no_bytes():
    packet = CyclingPower.parse(struct.pack("<HhHH", 0x102A, 180, 7, 512))
    assert packet == CyclingPower(power_w=180, crank_revs=7, crank_event_s=0.5)


def test_half_a_crank_event_is_no_event_but_the_power_counts():
    sample = CyclingPower.parse(struct.pack("<HhH", 0x20, 180, 7)).sample()
    assert (sample.power_w, sample.crank) == (180, None)


def test_a_packet_must_hold_power():
    with pytest.raises(PacketError, match="4 bytes"):
        CyclingPower.parse(b"\0\0\1")


def test_a_count_cannot_be_sent_without_its_time():
    with pytest.raises(PacketError, match="crank_event_s"):
        CyclingPower(power_w=1, crank_revs=7).encode()
