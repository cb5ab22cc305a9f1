"""Renews the parts of the manual that are made from the code: python -m docs.generate"""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import typer

from profiles.settings import ENV_PREFIX, SessionSettings, Settings
from trainer.app.cli import app
from trainer.bus.messages import Command
from trainer.bus.outbox import MAX_QUEUED, MAX_REPLIES
from trainer.bus.topics import MAX_BYTES_FROM_STATION, MAX_BYTES_TO_STATION, TOPICS
from trainer.coach.report import MAX_BYTES as MAX_REPORT_BYTES
from trainer.conventions.asyncapi import asyncapi_document
from trainer.station.command_queue import MAX_REMEMBERED, MAX_WAITING, REMEMBER_S
from trainer.station.game_saver import MAX_SAVES
from trainer.web.listener import MAX_CONNECTIONS

DOCS = Path(__file__).parent
PART = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
BOUNDS = {"minimum": "from", "exclusiveMinimum": "above", "maximum": "up to"}

Schema = dict[str, Any]


def table(heads: list[str], rows: Iterable[Iterable[object]]) -> str:
    def line(cells: Iterable[object]) -> str:
        return "| " + " | ".join(" ".join(str(cell).split()).replace("|", r"\|") for cell in cells) + " |"

    return "\n".join([line(heads), "|---" * len(heads) + "|", *map(line, rows)])


def commands() -> str:
    return "\n\n".join(_command_sections(typer.main.get_command(app), "trainer"))


def _command_sections(command: Any, name: str, parent: typer.Context | None = None) -> Iterator[str]:
    context = typer.Context(command, info_name=name.split()[-1], parent=parent)
    yield f"### `{name}`\n\n{command.help}"
    if rows := [row for parameter in command.params if (row := parameter.get_help_record(context))]:
        yield table(["Takes", "Meaning"], ((f"`{usage}`", meaning) for usage, meaning in rows))
    for word, child in getattr(command, "commands", {}).items():
        yield from _command_sections(child, f"{name} {word}", context)


def settings() -> str:
    def default(field: Any) -> str:
        return "" if field.default_factory or field.default in (None, ()) else f"`{field.default}`".lower()

    rows = (
        (f"`{key}`", f"`{ENV_PREFIX}{key.upper()}`", default(field), field.description)
        for key, field in Settings.model_fields.items()
    )
    return table(["In the file", "In the environment", "Default", "Value"], rows)


def topics() -> str:
    rows = (
        (
            f"`{topic.name}`",
            "to" if topic.to_station else "from",
            topic.qos,
            "yes" if topic.retain else "no",
            topic.rate_hz or "",
            topic.audience.name.lower(),
            _link(topic.model.__name__),
            topic.summary,
        )
        for topic in TOPICS
    )
    return table(["Topic", "Station", "QoS", "Retained", "Hz", "Audience", "Payload", "Holds"], rows)


def actions() -> str:
    choices = ", ".join(f"`{name}`" for name in SessionSettings.model_fields)
    return (
        f"`action` is {Command.model_fields['action'].description}\n\n"
        f"`start` and `choose` take these [settings](commands.md#settings): {choices}."
    )


def payloads() -> str:
    schemas = asyncapi_document()["components"]["schemas"]
    sections = []
    for name, schema in schemas.items():
        if fields := schema.get("properties"):
            rows = ((f"`{key}`", _type(f, schemas), f.get("description", "")) for key, f in fields.items())
            sections += [f"### {name}", schema.get("description"), table(["Field", "Type", "Meaning"], rows)]
    return "\n\n".join(filter(None, sections))


def _link(model: str) -> str:
    return f"[{model}](#{model.lower()})"


def _type(schema: Schema, schemas: dict[str, Schema]) -> str:
    match schema:
        case {"$ref": reference}:
            name = reference.rpartition("/")[2]
            return _link(name) if "properties" in schemas[name] else _type(schemas[name], schemas)
        case {"anyOf": options} | {"oneOf": options}:
            return " or ".join(_type(option, schemas) for option in options)
        case {"enum": values}:
            return ", ".join(f"`{value}`" for value in values)
        case {"const": value}:
            return f"`{value}`"
        case {"items": list(items)}:
            return f"({', '.join(_type(item, schemas) for item in items)})"
        case {"items": item}:
            return f"list of {_type(item, schemas)}"
        case {"additionalProperties": dict(value)}:
            return f"map of {_type(value, schemas)}"
        case {"maxLength": length}:
            return f"string of up to {length}"
    bounds = [f"{word} {schema[key]:.10g}" for key, word in BOUNDS.items() if key in schema]
    return " ".join([schema.get("format") or schema.get("type", "any"), *bounds])


def limits() -> str:
    rows = [
        ("Bytes in a payload to the station", MAX_BYTES_TO_STATION, "A command is refused; input is ignored"),
        ("Bytes in a payload from it, or on `records/`", MAX_BYTES_FROM_STATION, "It is ignored"),
        ("Bytes in a `report`", MAX_REPORT_BYTES, "The earliest receptions are left out"),
        ("Commands waiting", MAX_WAITING, "The next is refused"),
        ("Command ids remembered", MAX_REMEMBERED, "A repeat runs again"),
        ("Seconds that an id is remembered", REMEMBER_S, "A repeat runs again"),
        ("Saves being written", MAX_SAVES, "The next is refused"),
        ("Messages waiting for the broker", MAX_QUEUED, "The oldest events are dropped"),
        ("Replies waiting for the broker", MAX_REPLIES, "The oldest are dropped"),
        ("Connections to the gateway", MAX_CONNECTIONS, "The next is closed"),
    ]
    return table(["What", "At most", "Beyond that"], ((what, f"{most:,}", then) for what, most, then in rows))


PARTS: dict[str, Callable[[], str]] = {
    part.__name__: part for part in (commands, settings, topics, actions, payloads, limits)
}


def current_files() -> dict[Path, str]:
    """What each generated file should hold. Text outside a page's marked parts is written by hand."""
    files = {DOCS / "asyncapi.json": json.dumps(asyncapi_document(), indent=2) + "\n"}
    for page in (DOCS / "commands.md", DOCS / "mqtt.md"):
        text = page.read_text(encoding="utf-8")
        files[page] = PART.sub(lambda part: f"{part[1]}{PARTS[part[2]]()}\n{part[3]}", text)
    return files


if __name__ == "__main__":
    for path, content in current_files().items():
        path.write_text(content, encoding="utf-8")
