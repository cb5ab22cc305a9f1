import re
import subprocess
from pathlib import Path

import pytest

from tests.rigs.programs import require

UNITS = Path(__file__).parents[4] / "systemd"
SYSTEM_UNITS = sorted(UNITS.glob("*.service"))
WORST_SCORE = 3.0


def analyze(*arguments, env=None):
    command = [require("systemd-analyze"), *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, env=env)


@pytest.mark.parametrize("unit", sorted(UNITS.rglob("*.service")), ids=lambda u: str(u.relative_to(UNITS)))
def test_every_unit_verifies(unit, tmp_path):
    manager = "--user" if unit.parent.name == "user" else "--system"
    home = {"HOME": str(tmp_path), "XDG_RUNTIME_DIR": str(tmp_path)}
    verified = analyze("verify", manager, "--recursive-errors=no", unit, env=home)
    assert verified.returncode == 0, verified.stderr
    assert unit.name.partition(".")[0] not in verified.stderr


def test_verifying_would_catch_a_misspelt_key(tmp_path):
    unit = tmp_path / "misspelt.service"
    unit.write_text(SYSTEM_UNITS[0].read_text().replace("ProtectHome", "ProtectHoem"))
    assert analyze("verify", "--recursive-errors=no", unit).returncode != 0


@pytest.mark.parametrize("unit", SYSTEM_UNITS, ids=lambda unit: unit.name)
def test_a_system_unit_is_hardened(unit):
    report = analyze("security", "--offline=true", unit)
    found = re.search(r"Overall exposure level for \S+: (\d+\.\d)", report.stdout)
    assert found, report.stderr
    print(found[0])
    assert float(found[1]) <= WORST_SCORE
