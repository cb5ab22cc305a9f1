"""A scenario as a file: JSON, with a player to a line."""

import json
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from profiles.file_reader import FileError, parse, read_bytes
from profiles.scenario import Scenario
from trainer.errors import UserError
from trainer.text import one_line, quoted

SUFFIX = ".json"
MAX_FILE_BYTES = 16_384
_FIX = "A scenario is one JSON object, with straight quotes and no comma before a closing bracket."


def read_scenario(path: Path) -> Scenario:
    try:
        return parse_scenario(read_bytes(path, MAX_FILE_BYTES, "Is it a scenario file?"))
    except (FileError, UserError) as error:
        raise UserError(one_line(f"{path}: {error}")) from None


def parse_scenario(content: bytes) -> Scenario:
    try:
        text = content.decode("utf-8-sig")
        return checked(parse(lambda each: json.loads(each, object_pairs_hook=_fields), text, "JSON", _FIX))
    except UnicodeError:
        raise UserError("the text is not UTF-8. Save it again with the UTF-8 encoding.") from None
    except FileError as error:
        raise UserError(one_line(str(error))) from None


def checked(fields: object) -> Scenario:
    try:
        return Scenario.model_validate(fields)
    except ValidationError as error:
        raise UserError(one_line(f"{error.errors()[0]['msg']}.")) from None


def scenario_text(scenario: Scenario) -> str:
    fields = scenario.model_dump(mode="json")
    teams = {name: fields.pop(name) for name in scenario.teams}
    lines = [f'  "{key}": {_json(value)}' for key, value in fields.items()]
    for name, team in teams.items():
        players = ",\n".join(f"    {_json(player)}" for player in team["players"])
        opening = _json(team | {"players": []}).removesuffix("]}")
        lines.append(f'  "{name}": {opening}\n{players}\n  ]}}')
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for written, value in pairs:
        if (key := written.strip().lower()) in fields:
            raise FileError(f"{quoted(written)} is given twice. Remove one of them.")
        fields[key] = value
    return fields
