"""Each system that the manual names installs from wheels, on each Python that we allow."""

import tomllib
from pathlib import Path
from urllib.parse import unquote

import pytest
from packaging import tags
from packaging.markers import Marker
from packaging.specifiers import SpecifierSet
from packaging.utils import parse_wheel_filename

LOCK = tomllib.loads((Path(__file__).parents[1] / "uv.lock").read_text(encoding="utf-8"))
PYTHONS = [minor for minor in range(11, 20) if f"3.{minor}" in SpecifierSet(LOCK["requires-python"])]
MANYLINUX = [f"manylinux_2_{minor}" for minor in range(5, 37)] + ["manylinux2014", "manylinux1"]
SYSTEMS = {
    "windows": ("win32", "AMD64", ["win_amd64"]),
    "apple-silicon": ("darwin", "arm64", list(tags.mac_platforms((13, 0), "arm64"))),
    "linux": ("linux", "x86_64", [f"{name}_x86_64" for name in MANYLINUX]),
    "linux-arm": ("linux", "aarch64", [f"{name}_aarch64" for name in MANYLINUX]),
}


def needed(environment):
    """With every extra."""
    [project] = [package for package in LOCK["package"] if package["name"] == "football-trainer"]
    waiting, found = [{**project, "extra": list(project["optional-dependencies"])}], []
    for wanted in waiting:
        [package] = [
            package
            for package in LOCK["package"]
            if (package["name"], package["version"])
            == (wanted["name"], wanted.get("version", package["version"]))
        ]
        found.append(package)
        extras = [package["optional-dependencies"][extra] for extra in wanted.get("extra", [])]
        for each in (each for group in (package.get("dependencies", []), *extras) for each in group):
            if each not in waiting and ("marker" not in each or Marker(each["marker"]).evaluate(environment)):
                waiting.append(each)
    return found[1:]


def without_a_wheel(minor, platform, machine, platforms):
    version = {"python_version": f"3.{minor}", "python_full_version": f"3.{minor}.0"}
    fitting = {
        *tags.cpython_tags((3, minor), [f"cp3{minor}"], platforms),
        *tags.compatible_tags((3, minor), f"cp3{minor}", platforms),
    }
    return {
        package["name"]
        for package in needed({"sys_platform": platform, "platform_machine": machine, **version})
        if not any(
            parse_wheel_filename(unquote(wheel["url"]).rpartition("/")[2])[3] & fitting
            for wheel in package.get("wheels", [])
        )
    }


@pytest.mark.parametrize("minor", PYTHONS, ids="3.{}".format)
@pytest.mark.parametrize("system", SYSTEMS)
def test_nothing_has_to_be_compiled(system, minor):
    assert without_a_wheel(minor, *SYSTEMS[system]) == set()


def test_an_intel_mac_still_lacks_the_engines_compiler():
    """The manual says so."""
    assert "numba" in without_a_wheel(14, "darwin", "x86_64", list(tags.mac_platforms((15, 0), "x86_64")))
