from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from devices.bike import packet_log, packet_log_reader
from devices.bike.packet_log import Connect, Drop, Entry, Has, Notify, Read
from devices.bike.packet_log_reader import LogError, parse_log, read_log
from devices.bike.uuids import sig_uuid

FEATURE, BIKE_DATA = sig_uuid(0x2ACC), sig_uuid(0x2AD2)
FE_C = "6e40fec2-b5a3-f393-e0a9-e50e24dcca9e"
FIRST_VERSION = f"""\
football-trainer packet log 1
0.000 1 connect 42
0.000 1 has 2acc 2ad2 {FE_C}
0.031 1 read 2acc 8 024000000c200000
0.912 1 notify 2ad2 8 4400b80bb400d200
7.250 1 drop
"""
ENTRIES = [
    Entry(0, 1, Connect("42")),
    Entry(0, 1, Has((FEATURE, BIKE_DATA, FE_C))),
    Entry(0.031, 1, Read(FEATURE, bytes.fromhex("024000000c200000"))),
    Entry(0.912, 1, Notify(BIKE_DATA, bytes.fromhex("4400b80bb400d200"))),
    Entry(7.25, 1, Drop()),
]
SAVED = {
    "as written": FIRST_VERSION,
    "by Notepad": "\ufeff" + FIRST_VERSION.replace("\n", "\r\n").rstrip(),
    "in capitals with tabs": FIRST_VERSION.upper().replace(" ", "\t"),
    "with decimal commas": FIRST_VERSION.replace(".", ","),
    "from a web page": FIRST_VERSION.replace(" ", "\xa0").replace("\n", " \n\n    "),
    "from a bug report": f"It stops at 7 s:\n```text\n{FIRST_VERSION}# here\n```\n",
    "with spaced bytes": FIRST_VERSION.replace("4400b80b", "44 00 b8 0b "),
    "before a power cut": FIRST_VERSION + "\0" * 5000,
}

quickly = settings(derandomize=True, deadline=None, max_examples=60, database=None)
uuids = st.sampled_from([FEATURE, BIKE_DATA, FE_C])
events = st.one_of(
    st.builds(Connect, st.text(max_size=8).map(lambda name: " ".join(name.split()))),
    st.builds(Has, st.lists(uuids, max_size=3).map(tuple)),
    st.builds(Read, uuids, st.binary(max_size=12)),
    st.builds(Notify, uuids, st.binary(max_size=12)),
    st.just(Drop()),
)


def packets_of(entries):
    return [entry for entry in entries if isinstance(entry.event, Notify | Read)]


@pytest.mark.parametrize("how", SAVED)
def test_a_log_reads_the_same_however_it_was_saved(tmp_path, how):
    (path := tmp_path / "bike.log").write_bytes(SAVED[how].encode())
    assert read_log(path) == ENTRIES


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("log 1", "log 2", "version 2"),
        ("football-trainer", "some", "no line"),
        ("7.250", "0.5", "line 6 is earlier"),
        ("7.250", "90000", "line 6 is past the limit of 24 hours"),
        ("7.250", "nan", "line 6 is neither"),
        ("1 drop", "9 drop", "device number from 1 to 8"),
        ("drop", "write", "an event that is not"),
        ("b400d200", "\nb400d200", "line 5 has 4 bytes but gives their length as 8"),
        ("d200", "d20", "not hex"),
        ("8 4400", "513 4400" + "00" * 505, "more than 512 bytes"),
        ("d200", "00" * 3000, "over 4096 characters"),
        ("notify 2ad2", "notify bike", "neither four hex digits"),
        ("notify", "read", "no packets"),
        ("drop\n", f"drop\n{FIRST_VERSION}", "line 7 starts a second log"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_is_named(old, new, cause):
    with pytest.raises(LogError, match=cause):
        parse_log(FIRST_VERSION.replace(old, new))


def test_a_file_that_is_missing_too_big_or_not_utf_8_is_named(tmp_path, monkeypatch):
    path = tmp_path / "bike.log"
    with pytest.raises(LogError, match="No such file"):
        read_log(path)
    path.write_text(FIRST_VERSION, encoding="utf-16")
    with pytest.raises(LogError, match=r"bike\.log: .* UTF-8"):
        read_log(path)
    monkeypatch.setattr(packet_log_reader, "MAX_LOG_BYTES", 100)
    with pytest.raises(LogError, match="over the limit"):
        read_log(path)


@quickly
@given(st.lists(events, max_size=6))
def test_a_log_cut_anywhere_keeps_its_whole_packets_and_invents_none(events):
    entries = [ENTRIES[3], *(Entry(1 + n / 8, 1 + n, event) for n, event in enumerate(events))]
    text = packet_log.header() + packet_log.line_of(entries[0])
    for whole, entry in enumerate(entries[1:], 1):
        line = packet_log.line_of(entry)
        for cut in range(len(line) - 1):
            assert packets_of(parse_log(text + line[:cut])) == packets_of(entries[:whole])
        text += line
    assert parse_log(text) == entries


@settings(quickly, max_examples=150)
@given(st.integers(0, len(FIRST_VERSION)), st.integers(0, 9), st.text() | st.text("019.,-e ²٣\n#af"))
def test_no_damage_raises_another_error_or_gives_an_impossible_entry(start, length, text):
    with suppress(LogError):
        entries = parse_log(FIRST_VERSION[:start] + text + FIRST_VERSION[start + length :])
        times = [entry.at_s for entry in entries]
        assert [0, *times, packet_log.MAX_SECONDS] == sorted([0, *times, packet_log.MAX_SECONDS])
        assert all(1 <= entry.device <= packet_log.MAX_DEVICES for entry in entries)
