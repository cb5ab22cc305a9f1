"""Whatever the manual points to in the repository is there."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PACKAGES = ("devices", "profiles", "sim", "tests", "trainer")
FOLDERS = "|".join([*PACKAGES, r"\.ci", "docs", "systemd"])
NOT_A_PATH = re.compile(r"^trainer/(home|_kiosk|bike-\d+)/|STATION|NAME|[{*]")  # a topic, or a pattern

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors_of(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", prose_of(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors_of(target))


def exists(path):
    """A module may be named without its suffix."""
    return (ROOT / path).exists() or (ROOT / f"{path}.py").exists()


@every_page
def test_every_link_leads_to_a_file_and_its_heading(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(page))
    assert [link for link in links if not resolves(link, page)] == []


@every_page
def test_every_path_and_every_module_to_run_exists(page):
    text = page.read_text(encoding="utf-8")
    paths = re.findall(rf"(?<![\w./-])(?:{FOLDERS})/[\w./@{{*-]*", text)
    modules = re.findall(rf"-m ((?:{'|'.join(PACKAGES)})\.[\w.]+)", text)
    named = [path.rstrip(".") for path in paths] + [module.replace(".", "/") for module in modules]
    assert [path for path in named if not NOT_A_PATH.search(path) and not exists(path)] == []


def test_every_source_file_named_without_its_folder_exists():
    sources = [path.as_posix() for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    named = [(page.name, name) for page in PAGES for name in re.findall(r"`([\w/]+\.py)`", prose_of(page))]
    assert [(page, name) for page, name in named if not any(s.endswith(f"/{name}") for s in sources)] == []
