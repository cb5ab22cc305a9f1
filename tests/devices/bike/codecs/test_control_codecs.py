from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from devices.bike.codecs.control_point import ControlReply, ControlRequest
from devices.bike.codecs.fe_c import FeC
from devices.bike.codecs.features import Features, LevelRange, PowerRange
from devices.bike.codecs.machine_status import MachineStatus
from devices.bike.codecs.packet import PacketError, Sample

DOWNHILL = {"wind_mps": -1.5, "grade_percent": -1.25, "crr": 0.005, "cw_kg_per_m": 0.4}
WORKED_BY_HAND = [
    ("00", ControlRequest(opcode=0)),
    ("04 2c01", ControlRequest(opcode=4, level=30)),
    ("04 78", ControlRequest(opcode=4, level=12, one_byte_level=True)),
    ("05 0401", ControlRequest(opcode=5, target_power_w=260)),
    ("08 02", ControlRequest(opcode=8, stop_kind=2)),
    ("11 24fa 83ff 32 28", ControlRequest(opcode=0x11, **DOWNHILL)),
    ("80 05 04", ControlReply(request_opcode=5, result=4)),
    ("80 77 63", ControlReply(request_opcode=0x77, result=0x63)),
    ("02 01", MachineStatus(opcode=2, stop_kind=1)),
    ("07 32", MachineStatus(opcode=7, level=5, one_byte_level=True)),
    ("08 9600", MachineStatus(opcode=8, target_power_w=150)),
    ("12 24fa 83ff 32 28", MachineStatus(opcode=0x12, **DOWNHILL)),
    ("ff", MachineStatus(opcode=0xFF)),
    ("02040000 08200080", Features(machine_bits=(1, 10), target_bits=(3, 13, 31))),
    ("1900 dc05 0500", PowerRange(min_w=25, max_w=1500, step_w=5)),
    ("0a00 4001 0500", LevelRange(min_level=1, max_level=32, step_level=0.5)),
    ("01 20 01", LevelRange(min_level=1, max_level=32, step_level=1, short_form=True)),
    ("a4094f05 30 ffffffffffff 51 86", FeC(page=0x30, resistance_percent=40.5)),
    ("a4094f05 31 ffffffffff e803 c2", FeC(page=0x31, target_power_w=250)),
    ("a4094f05 33 ffffffff 8a4d ff ec", FeC(page=0x33, grade_percent=-1.5)),
    (
        "a4094e05 19 07 5a e803 2c01 30 54",
        FeC(page=0x19, event_count=7, cadence_rpm=90, accumulated_power_w=1000, power_w=300),
    ),
]


@pytest.mark.parametrize(("text", "packet"), WORKED_BY_HAND)
def test_bytes_and_fields_agree(text, packet):
    assert type(packet).parse(bytes.fromhex(text)) == packet
    assert packet.encode() == bytes.fromhex(text)


@pytest.mark.parametrize(
    ("page", "sample"),
    [
        ("19 01 50 0000 c870 30", Sample(200, 80)),  # Calibration flags share a byte with the power.
        ("19 01 ff 0000 ff0f 30", Sample()),
        ("10 19 08 00 1027 ff 34", Sample()),
    ],
)
def test_fe_c_gives_only_what_it_measured_whatever_the_checksum(page, sample):
    assert FeC.parse(bytes.fromhex(f"a4094e05 {page} 00")).sample() == sample


def test_a_cut_status_keeps_its_opcode():
    assert MachineStatus.parse(b"\x02") == MachineStatus(opcode=2, truncated=True)


@pytest.mark.parametrize(
    ("codec", "text"),
    [
        (ControlReply, "8005"),
        (ControlReply, "050401"),
        (MachineStatus, ""),
        (Features, "02040000"),
        (LevelRange, "0a004001"),
        (FeC, "a4094e051907"),
        (FeC, "00" * 13),
    ],
)
def test_other_bytes_are_refused(codec, text):
    with pytest.raises(PacketError):
        codec.parse(bytes.fromhex(text))


@pytest.mark.parametrize(
    "packet",
    [
        ControlRequest(opcode=4, level=26, one_byte_level=True),
        ControlRequest(opcode=5),
        Features(machine_bits=(32,), target_bits=()),
        FeC(page=0x19, power_w=4095),
        FeC(page=0x31, target_power_w=-1),
        FeC(page=0x33, grade_percent=float("nan")),
    ],
)
def test_what_does_not_fit_is_never_sent_wrapped(packet):
    with pytest.raises(PacketError):
        packet.encode()


starts = st.sampled_from([b"", *(bytes.fromhex(text)[:cut] for text, _ in WORKED_BY_HAND for cut in (1, 5))])


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(starts, st.binary(max_size=3) | st.binary(min_size=8, max_size=14))
def test_no_bytes_raise_a_foreign_error_and_whole_packets_survive_encoding(start, rest):
    for codec in (ControlRequest, ControlReply, MachineStatus, Features, PowerRange, LevelRange, FeC):
        packet = None
        with suppress(PacketError):
            packet = codec.parse(start + rest)
        if packet and not packet.truncated:
            assert codec.parse(packet.encode()) == packet
