"""System programs that some tests need."""

import os
import shutil

import pytest


def require(program: str) -> str:
    """The program's path. Without it the test skips on a user's machine and fails in CI."""
    path = shutil.which(program) or shutil.which(program, path="/usr/sbin")
    if path is None:
        reason = f"needs the system program {program}"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    return path
