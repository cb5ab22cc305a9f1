"""What programs may rely on. `python -m tests.compatibility.surface` prints it, to be kept at a release."""

import json
from importlib import import_module
from importlib.metadata import entry_points

import typer

from profiles.settings import Settings
from trainer.bus.topics import TOPICS

PUBLIC_MODULES = ("trainer.drilling.drill", "trainer.drilling.play", "trainer.drilling.steps")


def commands(command, words):
    """Each as it is typed, and again with each of its options."""
    yield words
    for parameter in command.params:
        for option in (*parameter.opts, *parameter.secondary_opts):
            if option.startswith("-"):
                yield f"{words} {option}"
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{words} {name}")


def fields(schema, definitions, path):
    if reference := schema.get("$ref"):
        schema = definitions[reference.rpartition("/")[2]]
    for name, inner in schema.get("properties", {}).items():
        yield f"{path}.{name}"
        yield from fields(inner, definitions, f"{path}.{name}")
    for inner in (*schema.get("anyOf", ()), schema.get("items"), schema.get("additionalProperties")):
        if isinstance(inner, dict):
            yield from fields(inner, definitions, path)
    yield from (f"{path}={value}" for value in schema.get("enum", ()))


def topics():
    for topic in TOPICS:
        yield f"{topic.name} qos={topic.qos} retain={topic.retain}"
        schema = topic.model.model_json_schema()
        yield from fields(schema, schema.get("$defs", {}), topic.name)


def python_names():
    for module in map(import_module, PUBLIC_MODULES):
        for name, value in vars(module).items():
            if not name.startswith("_") and getattr(value, "__module__", None) == module.__name__:
                yield f"{module.__name__}:{name}"
                members = vars(value) if isinstance(value, type) else ()
                yield from (f"{module.__name__}:{name}.{each}" for each in members if each[0] != "_")


def surface():
    (script,) = entry_points(group="console_scripts", name="trainer")
    return {
        "commands": sorted(commands(typer.main.get_command(import_module(script.module).app), "trainer")),
        "settings": sorted(Settings.model_fields),
        "topics": sorted(set(topics())),
        "python": sorted(python_names()),
    }


if __name__ == "__main__":
    print(json.dumps(surface(), indent=0))
