import struct

import pytest

from devices.bike.codecs.indoor_bike import IndoorBikeData
from devices.bike.codecs.packet import PacketError

EVERY_FIELD = (
    struct.pack("<HHHHH", 0x1FFE, 3600, 1800, 181, 160)
    + (70_000).to_bytes(3, "little")
    + struct.pack("<hhhHHBBBHH", -3, 251, 190, 310, 720, 12, 148, 85, 1234, 566)
)


def test_every_field_has_its_place_width_and_unit():
    packet = IndoorBikeData(
        speed_mps=10,
        avg_speed_mps=5,
        cadence_rpm=90.5,
        avg_cadence_rpm=80,
        distance_m=70_000,
        resistance_raw=-3,
        power_w=251,
        avg_power_w=190,
        energy_kcal=310,
        energy_kcal_per_h=720,
        energy_kcal_per_min=12,
        heart_rate_bpm=148,
        metabolic_equivalent=8.5,
        elapsed_s=1234,
        remaining_s=566,
    )
    assert IndoorBikeData.parse(EVERY_FIELD) == packet
    assert packet.encode() == EVERY_FIELD


@pytest.mark.parametrize(
    ("data", "fields"),
    [
        pytest.param(struct.pack("<HH", 0, 720), {"speed_mps": 2}, id="no flags is speed alone"),
        pytest.param(
            struct.pack("<Hh", 0x41, -5), {"more_data": True, "power_w": -5}, id="a fragment has no speed"
        ),
        pytest.param(
            struct.pack("<HHh", 0xE040, 0, 99), {"speed_mps": 0, "power_w": 99}, id="reserved flags"
        ),
        pytest.param(
            struct.pack("<HHhH", 0x40, 0, 99, 7), {"speed_mps": 0, "power_w": 99}, id="trailing bytes"
        ),
        pytest.param(
            struct.pack("<HHBh", 0x60, 0, 200, 175),
            {"speed_mps": 0, "resistance_raw": 200, "power_w": 175},
            id="one-byte resistance",
        ),
        pytest.param(
            struct.pack("<HHHHB", 0x100, 0, 9, 0xFFFF, 0xFF),
            {"speed_mps": 0, "energy_kcal": 9, "energy_kcal_per_h": None, "energy_kcal_per_min": None},
            id="not available",
        ),
        pytest.param(
            struct.pack("<HHHHHhh", 0x6A, 0, 0, 150, 140, 8, 210),
            {
                "speed_mps": 0,
                "avg_speed_mps": 0,
                "cadence_rpm": 75,
                "avg_cadence_rpm": 70,
                "resistance_raw": 8,
                "power_w": 210,
            },
            id="unannounced cadence",
        ),
        pytest.param(
            struct.pack("<HHHHh3x", 0x4A, 0, 0, 140, 210),
            {"speed_mps": 0, "avg_speed_mps": 0, "avg_cadence_rpm": 70, "power_w": 210},
            id="three spare bytes are no cadence",
        ),
    ],
)
def test_packets_as_bikes_send_them(data, fields):
    packet = IndoorBikeData.parse(data)
    assert packet.carried() == {"more_data": False} | fields
    assert not packet.truncated


def test_a_cut_packet_keeps_its_whole_fields_and_invents_no_zeros():
    packet = IndoorBikeData.parse(EVERY_FIELD[:18])
    assert (packet.power_w, packet.avg_power_w, packet.heart_rate_bpm) == (251, None, None)
    assert packet.truncated


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"speed_mps": 1, "more_data": True},
        {"speed_mps": -1},
        {"speed_mps": float("nan")},
        {"speed_mps": float("inf")},
        {"speed_mps": 1, "power_w": 40_000},
        {"speed_mps": 1, "energy_kcal": 0xFFFF},
    ],
)
def test_what_the_wire_cannot_say_is_refused(fields):
    with pytest.raises(PacketError):
        IndoorBikeData(**fields).encode()
