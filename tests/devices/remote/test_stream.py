import random
from contextlib import suppress

import pytest

from devices.bike.codecs.packet import PacketError
from devices.remote.messages import Button, Buttons, Buzz, Pattern, Status, app_details, parse
from devices.remote.stream import MAX_PENDING_BYTES, Deframer

SEEDS = range(150)


def told(messages):
    """A message that was split may come as two, so only what changes, and in what order, counts."""
    news, states = [], {}
    for message in messages:
        if isinstance(message, Status):
            news.append(message)
            continue
        for button, state in message.states:
            if states.get(button, 0) != state:
                news.append((button, state))
            states[button] = state
    return news


def read(chunks, *, pausing=False):
    deframer, messages = Deframer(), []
    for chunk in chunks:
        messages += deframer.feed(chunk) + (deframer.settle() if pausing else [])
    return messages + deframer.settle()


def a_ride(luck):
    """Presses and releases of buttons with one or two meanings each, and now and then the battery."""
    messages = []
    for _ in range(luck.randint(1, 8)):
        meanings = luck.sample(list(Button), luck.choice([1, 1, 2]))
        messages += [Buttons(tuple((button, state) for button in meanings)) for state in (1, 0)]
        if luck.random() < 0.3:
            messages.append(Status(luck.choice([None, luck.randint(2, 100)]), is_ready=True))
    return messages


def cut(data, luck):
    ends = sorted(luck.sample(range(1, len(data)), luck.randint(0, len(data) - 1)))
    return [data[start:end] for start, end in zip([0, *ends], [*ends, len(data)], strict=True)]


@pytest.mark.parametrize(
    ("packet", "message"),
    [
        ("01 01 01", Buttons(((Button.SHIFT_UP, 1),))),
        ("01 14 00 18 80", Buttons(((Button.SELECT, 0), (Button.STEER_LEFT, 128)))),
        ("02 55 01", Status(85, is_ready=True)),
        ("02 ff 00", Status(None, is_ready=False)),
    ],
)
def test_the_protocols_bytes(packet, message):
    assert (parse(bytes.fromhex(packet)), message.encode().hex(" ")) == (message, packet)


def test_what_is_sent_to_a_remote():
    assert Buzz(Pattern.DOUBLE, 0.2, 0.5).encode().hex(" ") == "03 02 14 80"
    assert app_details("ab", "1").startswith(b"\x04\x01\x02ab\x011\x10\x01\x02\x10")


def test_an_analogue_button_is_down_past_half_its_travel_and_a_gear_is_no_button():
    changes = parse(bytes.fromhex("01 18 7f 19 80 03 01 50 01")).changes
    assert changes == [("steer_left", False), ("steer_right", True), ("0x50", True)]


def test_whole_messages_are_passed_on_at_once():
    for seed in SEEDS:
        deframer = Deframer()
        for message in a_ride(random.Random(seed)):
            assert deframer.feed(message.encode()) == [message], seed


def test_joined_and_split_reads_give_the_same_presses():
    for seed in SEEDS:
        messages = a_ride(luck := random.Random(seed))
        data = b"".join(message.encode() for message in messages)
        for chunks in ([data], cut(data, luck), [bytes([byte]) for byte in data]):
            assert told(read(chunks)) == told(messages), (seed, chunks)


def test_half_a_message_waits_for_its_other_half_however_long_that_takes():
    chunks = map(bytes.fromhex, ["01 14 01", "01 14", "00", "02 50", "01"])
    assert told(read(chunks, pausing=True)) == [(Button.SELECT, 1), (Button.SELECT, 0), Status(80, True)]


def test_any_bytes_are_read_whole_or_refused():
    for seed in SEEDS:
        luck = random.Random(seed)
        data = bytes(luck.choice([0, 1, 1, 2, 0x14, luck.randrange(256)]) for _ in range(luck.randint(2, 40)))
        with suppress(PacketError):
            assert parse(data).encode() == data
        with suppress(PacketError):
            assert all(parse(message.encode()) == message for message in read(cut(data, luck)))


@pytest.mark.parametrize("data", [b"HTTP/1.1 400", b"\x01\x00\x00\x00", bytes(MAX_PENDING_BYTES + 1)])
def test_another_protocol_is_refused_at_once(data):
    with pytest.raises(PacketError):
        Deframer().feed(data)
