from contextlib import suppress
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from devices.bike import uuids
from devices.bike.direct_connect import framing
from devices.bike.direct_connect.address import host_and_port, network_address
from devices.bike.direct_connect.framing import Deframer, Frame, FrameError, Kind

quick = settings(derandomize=True, max_examples=60, deadline=None, database=None)
a_byte = st.integers(0, 255)


def test_the_length_is_big_endian_and_the_uuid_in_written_order():
    frame = Frame(Kind.WRITE, 7, body=framing.with_uuid(uuids.CONTROL_POINT, b"\x05\xc8\x00"))
    assert frame.encode().hex() == "010407000013" + "00002ad900001000800000805f9b34fb" + "05c800"


@quick
@given(
    st.lists(st.builds(Frame, a_byte, a_byte, a_byte, st.binary()), max_size=5), st.sets(st.integers(0, 80))
)
def test_frames_survive_any_splitting_and_joining(frames, cuts):
    stream, deframer = b"".join(frame.encode() for frame in frames), Deframer()
    reads = [stream[start:end] for start, end in pairwise([0, *sorted(cuts), None])]
    assert [frame for data in reads for frame in deframer.feed(data)] == frames


@quick
@given(st.sampled_from([b"", b"\x01", b"\x01\x06\x00\x00\x00"]), st.binary(max_size=80))
def test_no_bytes_raise_a_foreign_error(start, rest):
    data = start + rest
    for read in (framing.split_uuid, framing.listed_services, framing.listed_characteristics):
        with suppress(FrameError):
            read(data)
    with suppress(FrameError):
        assert data.startswith(b"".join(frame.encode() for frame in Deframer().feed(data)))


def test_an_oversized_frame_is_refused_at_its_header():
    assert Deframer().feed(bytes.fromhex("010600001000")) == []
    with pytest.raises(FrameError, match="4097 bytes"):
        Deframer().feed(bytes.fromhex("010600001001"))


@pytest.mark.parametrize(
    ("address", "place"),
    [
        ("tcp://192.0.2.7:36867", ("192.0.2.7", 36867)),
        (" TCP://Kickr-5A2B.local/ ", ("kickr-5a2b.local", 36866)),
        ("tcp://[::1]:9", ("::1", 9)),
    ],
)
def test_addresses(address, place):
    assert host_and_port(address) == place == host_and_port(network_address(*place))


@pytest.mark.parametrize(
    "rest", ["", ":80", "a:0", "a:70000", "a:port", "a b", "a..b", "me@a", "a/path", "[::1", "a" * 64, "\0"]
)
def test_a_bad_address_shows_a_good_one(rest):
    with pytest.raises(ValueError, match="tcp://HOST:PORT"):
        host_and_port(f"tcp://{rest}")
