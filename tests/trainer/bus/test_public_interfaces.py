"""The MQTT libraries are used through their public interfaces only, so that an update cannot break us."""

import ast
import inspect
import re
from pathlib import Path

import pytest

import trainer

LIBRARIES = ("aiomqtt", "amqtt", "paho")
IMPORTS_ONE = re.compile(rf"^\s*(from|import) ({'|'.join(LIBRARIES)})\b", re.MULTILINE)


def is_private(name):
    return name.startswith("_") and not name.endswith("__")


def members(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute):
            yield node.attr
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            yield node.name


def private_uses(source):
    nodes, imported, used = list(ast.walk(ast.parse(source))), {}, set()
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom) and IMPORTS_ONE.match(line := ast.unparse(node)):
            used.update(re.findall(r"\w+", line))
            exec(line, imported)
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value) not in ("self", "os"):
            used.add(node.attr)
    for node in nodes:
        for base in node.bases if isinstance(node, ast.ClassDef) else ():
            if re.match(r"\w+", name := ast.unparse(base))[0] in imported:
                for ancestor in eval(name.partition("[")[0], imported).__mro__:
                    if ancestor.__module__.startswith(LIBRARIES):
                        inherited = set(members(ast.parse(inspect.getsource(ancestor))))
                        used |= inherited & set(members(node))
    return set(filter(is_private, used))


def test_no_private_member_is_imported_overridden_or_used():
    sources = {path: path.read_text() for path in Path(trainer.__file__).parent.rglob("*.py")}
    uses = {path.name: private_uses(source) for path, source in sources.items() if IMPORTS_ONE.search(source)}
    assert {"mqtt_client.py", "broker_child.py", "broker_plugin.py"} <= uses.keys()
    assert {name: found for name, found in uses.items() if found} == {}


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("from amqtt.broker import _BROADCAST", {"_BROADCAST"}),
        ("import aiomqtt\naiomqtt.Client('host')._client", {"_client"}),
        ("import aiomqtt\nclass C(aiomqtt.Client):\n def _on_message(self): self._ours", {"_on_message"}),
        ("from amqtt.broker import Broker\nclass B(Broker):\n def f(self): self._sessions", {"_sessions"}),
    ],
)
def test_each_kind_of_use_is_found(source, found):
    assert private_uses(source) == found
