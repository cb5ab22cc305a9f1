from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from devices.bike.codecs import CODECS
from devices.bike.codecs.packet import PacketError
from devices.bike.meter import Meter

quick = settings(derandomize=True, max_examples=150, deadline=None, database=None)
each_codec = pytest.mark.parametrize("codec", CODECS.values())
long_enough_for_any_flags = st.binary(min_size=40, max_size=40)
any_bytes = st.binary(max_size=40) | long_enough_for_any_flags


@each_codec
@quick
@given(data=long_enough_for_any_flags)
def test_a_packet_survives_encoding(codec, data):
    packet = codec.parse(data)
    encoded = packet.encode()
    assert codec.parse(encoded) == packet
    assert encoded[2:] == data[2 : len(encoded)]


@each_codec
@quick
@given(data=long_enough_for_any_flags, cut=st.integers(2, 30))
def test_a_cut_loses_fields_but_changes_none(codec, data, cut):
    whole = codec.parse(data)
    encoded = whole.encode()
    packet = codec.parse(encoded[: max(len(encoded) - cut, 4)])
    assert packet.carried().items() <= whole.carried().items()
    assert packet.truncated == (len(encoded) > 4)


@each_codec
@pytest.mark.parametrize("size", [0, 1, 513])
def test_impossible_sizes_are_refused(codec, size):
    with pytest.raises(PacketError, match="2 to 512 bytes"):
        codec.parse(bytes(size))


@quick
@given(st.lists(st.tuples(st.sampled_from(list(CODECS)), any_bytes, st.floats(0, 6)), max_size=12))
def test_no_bytes_raise_a_foreign_error_or_give_an_impossible_reading(notifications):
    meter, now_s = Meter(CODECS), 0.0
    for characteristic, data, gap_s in notifications:
        now_s += gap_s
        with suppress(PacketError):
            meter.feed(characteristic, CODECS[characteristic].parse(data).sample(), now_s)
        reading = meter.reading(now_s)
        assert reading.power_w is None or 0 <= reading.power_w <= 3000
        assert reading.cadence_rpm is None or 0 <= reading.cadence_rpm <= 250
        assert reading.heart_rate_bpm is None or 20 <= reading.heart_rate_bpm <= 250
