import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from devices.bike.codecs import CODECS
from devices.bike.codecs.control_point import ControlReply, ControlRequest
from devices.bike.codecs.cycling_power import CyclingPower
from devices.bike.codecs.fe_c import Page
from devices.bike.codecs.features import Features, LevelRange, PowerRange
from devices.bike.codecs.indoor_bike import IndoorBikeData
from devices.bike.codecs.machine_status import MachineStatus
from devices.bike.codecs.packet import PacketError
from devices.bike.codecs.wahoo import WahooReply, WahooRequest
from devices.bike.meter import Calibration, Meter
from devices.bike.virtual_power import PowerCurve

DECODERS = [*CODECS.values(), ControlReply, ControlRequest, MachineStatus, Features, LevelRange, PowerRange]
DECODERS += [WahooReply, WahooRequest]

quick = settings(derandomize=True, max_examples=150, deadline=None, database=None)
each_codec = pytest.mark.parametrize("codec", DECODERS)
each_with_16_flags = pytest.mark.parametrize("codec", [IndoorBikeData, CyclingPower])
long_enough_for_any_flags = st.binary(min_size=40, max_size=40)
# Random bytes alone would hardly ever get past a fixed header.
with_a_header = st.builds(
    bytes.__add__,
    st.sampled_from(
        [b"\x80", b"\x03", b"\x40", b"\x43", b"\x46", *(b"\xa4\x09\x4e\x05" + bytes([page]) for page in Page)]
    ),
    st.binary(min_size=8, max_size=12),
)
any_bytes = st.binary(max_size=40) | long_enough_for_any_flags | with_a_header


@each_with_16_flags
@quick
@given(data=long_enough_for_any_flags)
def test_a_packet_survives_encoding(codec, data):
    packet = codec.parse(data)
    encoded = packet.encode()
    assert codec.parse(encoded) == packet
    assert encoded[2:] == data[2 : len(encoded)]


@each_with_16_flags
@quick
@given(data=long_enough_for_any_flags, cut=st.integers(2, 30))
def test_a_cut_loses_fields_but_changes_none(codec, data, cut):
    whole = codec.parse(data)
    encoded = whole.encode()
    packet = codec.parse(encoded[: max(len(encoded) - cut, 4)])
    assert packet.carried().items() <= whole.carried().items()
    assert packet.truncated == (len(encoded) > 4)


@each_with_16_flags
@pytest.mark.parametrize("size", [0, 1, 513])
def test_impossible_sizes_are_refused(codec, size):
    with pytest.raises(PacketError, match="2 to 512 bytes"):
        codec.parse(bytes(size))


@each_codec
@settings(quick, max_examples=50)
@given(data=any_bytes)
def test_whatever_parses_is_plain_json_and_anything_else_is_a_packet_error(codec, data):
    with suppress(PacketError):
        packet = codec.parse(data)
        assert json.loads(json.dumps(packet.carried(), allow_nan=False)).keys() == packet.carried().keys()
        packet.sample()
        packet.encode()


@each_codec
@pytest.mark.parametrize("size", [0, 513])
def test_no_codec_takes_nothing_or_more_than_att_allows(codec, size):
    with pytest.raises(PacketError):
        codec.parse(bytes(size))


@quick
@given(st.lists(st.tuples(st.sampled_from(list(CODECS)), any_bytes, st.floats(0, 6)), max_size=12))
def test_no_bytes_raise_a_foreign_error_or_give_an_impossible_reading(notifications):
    meter, now_s = Meter(CODECS, Calibration(10, 3500, PowerCurve((-50, 3, 0, 0.05)))), 0.0
    for characteristic, data, gap_s in notifications:
        now_s += gap_s
        with suppress(PacketError):
            meter.feed(characteristic, CODECS[characteristic].parse(data).sample(), now_s)
        reading = meter.reading(now_s)
        assert reading.power_w is None or 0 <= reading.power_w <= 3000
        assert reading.cadence_rpm is None or 0 <= reading.cadence_rpm <= 250
        assert reading.heart_rate_bpm is None or 20 <= reading.heart_rate_bpm <= 250
