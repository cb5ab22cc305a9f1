import json
import subprocess
import sys

import pytest

from trainer.app.cli import main

RIDING = "4402b80bb500d2008f"  # 30 km/h, 90.5 rpm, 210 W, 143 bpm
READING = {"power_w": 210, "cadence_rpm": 90.5, "heart_rate_bpm": 143}
TWO_CRANK_EVENTS = ["3000960064000000000009000004", "3000a00067000000000c0a000007"]


@pytest.fixture
def decode(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(["bike", "decode", *arguments])
        printed = capsys.readouterr()
        return ended.value.code or 0, [json.loads(line) for line in printed.out.splitlines()], printed.err

    return run


@pytest.mark.parametrize(
    "uuid",
    [
        "2ad2",
        "0x2AD2",
        "00002AD2",
        "00002AD2-0000-1000-8000-00805F9B34FB",
        "{00002ad2-0000-1000-8000-00805f9b34fb}",
        "0x00002ad200001000800000805f9b34fb",
    ],
)
def test_uuids_as_people_paste_them(decode, uuid):
    assert decode(uuid, RIDING) == (0, [READING], "")


@pytest.mark.parametrize(
    "pasted",
    [
        ["0X4402B80BB500D2008F"],
        ["44 02 b8 0b b5 00 d2 00 8f\r\n"],
        ["44:02:b8:0b:b5:00:d2:00:8f"],
        ["(0x) 44-02-B8-0B-B5-00-D2-00-8F"],
        ["(0x)", "44-02-B8-0B-B5-00-D2-00-8F"],
        ["0x44, 0x02, 0xb8, 0x0b, 0xb5, 0x00, 0xd2, 0x00, 0x8f"],
        ["44", "02", "b8", "0b", "b5", "00", "d2", "00", "8f"],
    ],
)
def test_hex_as_people_paste_it(decode, pasted):
    assert decode("2ad2", *pasted) == (0, [READING], "")


def test_the_reading_is_cleaned_and_raw_is_not(decode):
    no_strap, closing_fragment = "4102fbff00", "00006801"
    assert decode("2ad2", no_strap, closing_fragment)[1] == [
        {"power_w": 0, "cadence_rpm": None, "heart_rate_bpm": None}
    ]
    assert decode("--raw", "2ad2", no_strap, closing_fragment, "440000")[1] == [
        {"more_data": True, "power_w": -5, "heart_rate_bpm": 0},
        {"more_data": False, "speed_mps": 1},
        {"more_data": False, "truncated": True},
    ]


def test_counters_give_rates_from_the_second_packet(decode):
    assert decode("2a63", *TWO_CRANK_EVENTS)[1] == [
        {"power_w": 160, "cadence_rpm": 80, "heart_rate_bpm": None}
    ]
    first, second = decode("2a63", *TWO_CRANK_EVENTS, "--raw")[1]
    assert "cadence_rpm" not in first
    assert (second["cadence_rpm"], second["wheel_rpm"]) == (80, 120)


@pytest.mark.parametrize(
    ("uuid", "packets", "reading"),
    [
        ("2a37", ["0691"], [None, None, 145]),
        ("2a5b", ["0209000004", "020a000007"], [None, 80, None]),
        ("FEC2", ["a4094e0519015a0000fa003000"], [250, 90, None]),
        ("6e40fec2-b5a3-f393-e0a9-e50e24dcca9e", ["a4094e051901ff0000ff0f3000"], [None, None, None]),
    ],
)
def test_every_sensor_gives_a_reading(decode, uuid, packets, reading):
    assert decode(uuid, *packets) == (0, [dict(zip(READING, reading, strict=True))], "")


@pytest.mark.parametrize(
    ("uuid", "packet", "fields"),
    [
        ("2ad9", "800505", {"request_opcode": 5, "result": 5}),
        ("2ad9", "05fa00", {"opcode": 5, "target_power_w": 250}),
        ("2ada", "089600", {"opcode": 8, "target_power_w": 150}),
        ("2acc", "0200000008000000", {"machine_bits": [1], "target_bits": [3]}),
        ("2ad6", "0a0040010500", {"min_level": 1, "max_level": 32, "step_level": 0.5}),
        ("2ad8", "1900dc050500", {"min_w": 25, "max_w": 1500, "step_w": 5}),
        ("fec3", "a4094f0531ffffffffff200300", {"page": 0x31, "target_power_w": 200}),
    ],
)
def test_control_packets_have_fields_and_no_reading(decode, uuid, packet, fields):
    assert decode(uuid, packet, "--raw") == (0, [fields], "")
    code, printed, hint = decode(uuid, packet)
    assert (code, printed, "--raw" in hint) == (0, [dict.fromkeys(READING)], True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["2a19", "6400"], "use 2ad2, 2a63, fec2, 2a5b, 2a37"),
        (["2ad9", "8005"], "Packet 1 is not Fitness Machine Control Point reply"),
        (["power", "6400"], "Cannot decode the characteristic 'power'"),
        (["2ad2", "44020"], "'44020' is not hex"),
        (["2ad2", "z\n" * 9999], "is not hex"),
        (["2ad2", ""], "not 0"),
        (["2ad2", "00" * 513], "2 to 512 bytes"),
        (["2a63", "00001000", "000010"], "Packet 2 is not Cycling Power"),
    ],
)
def test_bad_input_gets_one_short_line(decode, arguments, cause):
    code, printed, error = decode(*arguments)
    assert (code, printed) == (2, [])
    assert cause in error
    assert error.count("\n") == 1
    assert len(error) < 200


def test_decoding_loads_no_bluetooth_library():
    script = "import sys, trainer.app.cli.bike; print({'bleak', 'asyncio'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
