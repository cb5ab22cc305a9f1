"""`trainer bike`: tools for the bike alone."""

import json
import re
import sys
from collections.abc import Iterator
from dataclasses import asdict
from typing import Annotated

import typer

from devices.bike import uuids
from devices.bike.codecs import CODECS
from devices.bike.codecs.control_point import REPLY, ControlReply, ControlRequest
from devices.bike.codecs.fe_c import FeC
from devices.bike.codecs.features import Features, LevelRange, PowerRange
from devices.bike.codecs.machine_status import MachineStatus
from devices.bike.codecs.packet import Packet, PacketError
from devices.bike.codecs.wahoo import SUCCESS, WahooReply, WahooRequest
from devices.bike.meter import Meter
from devices.bike.revolutions import MAX_CADENCE_RPM, MAX_WHEEL_RPM, RevolutionRate
from trainer.errors import UserError
from trainer.text import quoted

# Pasted packets carry no times, so they all arrive at once and nothing expires.
NOW_S = 0.0
SEPARATORS = re.compile(r"\(0x\)|\b0x|[\s:,-]", re.IGNORECASE)
DECODERS: dict[str, type[Packet]] = CODECS | {
    uuids.FE_C_CONTROL: FeC,
    uuids.CONTROL_POINT: ControlRequest,
    uuids.WAHOO_CONTROL: WahooRequest,
    uuids.MACHINE_STATUS: MachineStatus,
    uuids.MACHINE_FEATURE: Features,
    uuids.LEVEL_RANGE: LevelRange,
    uuids.POWER_RANGE: PowerRange,
}
# A control point carries both directions, and a reply is told by its first byte.
REPLIES: dict[tuple[type[Packet], bytes], type[Packet]] = {
    (ControlRequest, bytes([REPLY])): ControlReply,
    (WahooRequest, bytes([SUCCESS])): WahooReply,
}
SHORT_FORMS = {uuid[4:8]: uuid for uuid in DECODERS}

app = typer.Typer(no_args_is_help=True)


@app.callback()
def bike() -> None:
    """Tools for the bike."""


@app.command()
def decode(
    uuid: Annotated[str, typer.Argument(metavar="UUID", help="The characteristic, such as 2ad2 or fec2.")],
    pasted: Annotated[list[str], typer.Argument(metavar="HEX...", help="The packets, oldest first.")],
    raw: Annotated[bool, typer.Option("--raw", help="Print each packet's own fields, one a line.")] = False,
) -> None:
    """Print, as JSON, the reading that the daemon takes from these packets."""
    characteristic = _characteristic(uuid)
    packets = _packets(DECODERS[characteristic], pasted)
    if raw:
        for fields in _raw_fields(packets):
            print(json.dumps(fields))
        return
    if characteristic not in CODECS:
        print("These packets carry no reading: add --raw to see their fields.", file=sys.stderr)
    meter = Meter([characteristic])
    for packet in packets:
        meter.feed(characteristic, packet.sample(), NOW_S)
    print(json.dumps(asdict(meter.reading(NOW_S))))


def _characteristic(pasted: str) -> str:
    digits = SEPARATORS.sub("", pasted)
    uuid = SHORT_FORMS.get(digits.lower()) or uuids.full_uuid(digits)
    if uuid not in DECODERS:
        raise UserError(f"Cannot decode the characteristic {quoted(pasted)}: use {', '.join(SHORT_FORMS)}.")
    return uuid


def _packets(codec: type[Packet], pasted: list[str]) -> list[Packet]:
    payloads = [payload for text in pasted if (payload := _payload(text))]
    if all(len(payload) == 1 for payload in payloads):
        payloads = [b"".join(payloads)]  # One packet with spaces, pasted without quotes.
    packets = []
    for number, payload in enumerate(payloads, 1):
        kind = REPLIES.get((codec, payload[:1]), codec)
        try:
            packets.append(kind.parse(payload))
        except PacketError as error:
            raise UserError(
                f"Packet {number} is not {kind.TITLE}: {error}. Give one whole packet an argument."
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
