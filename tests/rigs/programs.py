"""System programs that some tests need."""

import os
import shutil
from pathlib import Path

import pytest

PAGE = Path(__file__).parents[2] / "trainer/web/page"


def require(program: str) -> str:
    """The program's path. Without it the test skips on a user's machine and fails in CI."""
    path = shutil.which(program) or shutil.which(program, path="/usr/sbin")
    if path is None:
        _go_without(f"needs the system program {program}")
    return path


def require_page_package(package: str) -> None:
    if not (PAGE / "node_modules" / package).is_dir():
        _go_without(f"needs {package}, which `make lint` installs")


def _go_without(reason: str) -> None:
    pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
