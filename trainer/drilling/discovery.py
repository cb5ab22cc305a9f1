"""Finds drills and their pupils by the files they are in, so that nothing keeps a list of them."""

from importlib import import_module
from inspect import isabstract
from pkgutil import iter_modules
from types import ModuleType
from typing import Any


def defined_in(package: ModuleType, base: type) -> dict[str, Any]:
    """By file, the first whole subclass of `base` that each file of the package defines."""
    found: dict[str, Any] = {}
    for file in iter_modules(package.__path__):
        module = import_module(f"{package.__name__}.{file.name}")
        for each in vars(module).values():
            is_own_class = isinstance(each, type) and each.__module__ == module.__name__
            if is_own_class and issubclass(each, base) and not isabstract(each):
                found.setdefault(file.name, each)
    return found
