"""`trainer bike`: tools for the bike alone."""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict
from typing import Annotated
from uuid import UUID

import typer

from devices.bike.codecs import CODECS
from devices.bike.codecs.packet import Packet, PacketError
from devices.bike.meter import Meter
from devices.bike.revolutions import MAX_CADENCE_RPM, MAX_WHEEL_RPM, RevolutionRate
from devices.bike.uuids import sig_uuid
from trainer.errors import UserError
from trainer.words import quoted

# Pasted packets carry no times, so they all arrive at once and nothing expires.
NOW_S = 0.0
SEPARATORS = re.compile(r"\(0x\)|\b0x|[\s:,-]", re.IGNORECASE)

app = typer.Typer(no_args_is_help=True)


@app.callback()
def bike() -> None:
    """Tools for the bike."""


@app.command()
def decode(
    uuid: Annotated[str, typer.Argument(metavar="UUID", help="The characteristic, such as 2ad2 or 2a63.")],
    pasted: Annotated[list[str], typer.Argument(metavar="HEX...", help="The packets, oldest first.")],
    raw: Annotated[bool, typer.Option("--raw", help="Print each packet's own fields, one a line.")] = False,
) -> None:
    """Print, as JSON, the reading that the daemon takes from these packets."""
    characteristic = _characteristic(uuid)
    packets = _packets(CODECS[characteristic], pasted)
    if raw:
        for fields in _raw_fields(packets):
            print(json.dumps(fields))
        return
    meter = Meter([characteristic])
    for packet in packets:
        meter.feed(characteristic, packet.sample(), NOW_S)
    print(json.dumps(asdict(meter.reading(NOW_S))))


def _characteristic(pasted: str) -> str:
    digits = SEPARATORS.sub("", pasted)
    try:
        uuid = sig_uuid(int(digits, 16)) if len(digits) <= 8 else str(UUID(digits))
    except ValueError:
        uuid = None
    if uuid not in CODECS:
        known = " or ".join(f"{uuid[4:8]} ({codec.TITLE})" for uuid, codec in CODECS.items())
        raise UserError(f"Cannot decode the characteristic {quoted(pasted)}: use {known}.")
    return uuid


def _packets(codec: type[Packet], pasted: list[str]) -> list[Packet]:
    payloads = [payload for text in pasted if (payload := _payload(text))]
    if all(len(payload) == 1 for payload in payloads):
        payloads = [b"".join(payloads)]  # One packet with spaces, pasted without quotes.
    packets = []
    for number, payload in enumerate(payloads, 1):
        try:
            packets.append(codec.parse(payload))
        except PacketError as error:
            raise UserError(
                f"Packet {number} is not {codec.TITLE}: {error}. Give one whole packet an argument."
            ) from None
    return packets


def _payload(pasted: str) -> bytes:
    try:
        return bytes.fromhex(SEPARATORS.sub(" ", pasted))
    except ValueError:
        raise UserError(f"{quoted(pasted)} is not hex: write two digits a byte, such as 4400b80b.") from None


def _raw_fields(packets: list[Packet]) -> Iterator[dict[str, float | None]]:
    """Each packet's fields, with the rates that its counters give against the packets before."""
    crank, wheel = RevolutionRate(MAX_CADENCE_RPM), RevolutionRate(MAX_WHEEL_RPM)
    for packet in packets:
        fields, sample = packet.carried(), packet.sample()
        for name, rate, turns in (("cadence_rpm", crank, sample.crank), ("wheel_rpm", wheel, sample.wheel)):
            if turns is not None:
                rate.update(turns, NOW_S)
                if (rpm := rate.rpm(NOW_S)) is not None:
                    fields[name] = rpm
        if packet.truncated:
            fields["truncated"] = True
        yield fields
