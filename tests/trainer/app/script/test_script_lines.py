import io
import json
from random import Random

import pytest

from trainer.app.script.lines import MAX_LINE_BYTES, MAX_TICKS, read_lines
from trainer.errors import UserError

ODD_VALUES = [None, True, -1, 1.5, 10**30, 1e308, float("nan"), "", "6", "é\n\x1b", [], [1], {}, {"a\nb": {}}]


def read(raw):
    return list(read_lines(io.BytesIO(raw)))


def good_line(luck):
    fields = {
        "ticks": luck.randint(0, MAX_TICKS),
        "power_w": luck.uniform(0, 3000),
        "cadence_rpm": luck.randint(0, 250),
        "heart_rate_bpm": luck.choice([None, 140]),
        "bike_connected": luck.random() < 0.5,
        "input": {"look_deg": luck.uniform(-180, 180), "pass": True, "move": {"left": luck.uniform(-1, 1)}},
        "command": {"id": luck.randint(0, 9), "action": "save", "name": "Zoë \u2028 1"},
    }
    return {name: fields[name] for name in luck.sample(sorted(fields), luck.randint(0, len(fields)))}


def test_good_lines_give_back_what_was_written_and_no_more():
    luck = Random(1)
    written = [good_line(luck) for _ in range(300)]
    raw = "".join(json.dumps(line, ensure_ascii=False) + luck.choice(["\n", "\r\n"]) for line in written)
    assert [line.model_dump(exclude_unset=True) for line in read(raw.encode())] == written


def test_any_damage_gives_lines_or_one_plain_line_with_its_number():
    luck, refusals = Random(2), []
    for _ in range(3000):
        line = good_line(luck)
        if luck.random() < 0.5:
            place = luck.choice([line, line.get("input", line)])
            place[luck.choice([*place, "odd\n\x1b" * luck.randint(1, 99)])] = luck.choice(ODD_VALUES)
        raw = bytearray(json.dumps(line).encode())
        for _ in range(luck.randint(0, 2)):
            at = luck.randrange(len(raw) + 1)
            raw[at : at + luck.randint(0, 3)] = luck.randbytes(luck.randint(0, 2)).replace(b"\n", b"")
        try:
            assert all(0 <= each.ticks <= MAX_TICKS for each in read(b"{}\n" + raw))
        except UserError as error:
            refusals.append(str(error))
    assert 1000 < len(refusals) < 2900
    assert all(each.startswith("Line 2: ") and each.isprintable() and len(each) < 200 for each in refusals)


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b'{"tick": 6}', "`tick`"),
        (b'{"ticks": -1}', "`ticks`"),
        (b'{"ticks": 1.5}', "`ticks`"),
        (b'{"ticks": true}', "`ticks`"),
        (b'{"ticks": %d}' % (MAX_TICKS + 1), str(MAX_TICKS)),
        (b'{"power_w": NaN}', "`power_w`"),
        (b'{"bike_connected": "no"}', "`bike_connected`"),
        (b'{"input": {"move": {"left": 2}}}', "`input.move.left`"),
        (b'{"command": "stop"}', "`command`"),
        (b"[]", "object"),
        (b'{"command": {"a":' + b"[" * 5000, "JSON"),
        (b"\xff\xfe{\0}\0", "UTF-8"),
        (b" " * MAX_LINE_BYTES + b"{}", str(MAX_LINE_BYTES)),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_a_bad_line_is_named_with_its_cause(raw, cause):
    with pytest.raises(UserError, match=f"^Line 3: .*{cause}"):
        read(b"{}\n\n" + raw)


def test_a_byte_order_mark_blank_lines_and_whole_floats_are_taken():
    assert [line.ticks for line in read(b'\xef\xbb\xbf{}\r\n \r\n{"ticks": 6.0}')] == [1, 6]
