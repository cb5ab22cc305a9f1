"""The manual is short and current, and whatever it points to is there."""

import re
import tomllib

import pytest

from docs.generate import current_files
from tests.rigs.manual import GUIDES, PAGES, ROOT, blocks_of, prose_of
from trainer.app.config.settings import load_settings

PACKAGES = ("devices", "docs", "profiles", "sim", "tests", "trainer")
FOLDERS = "|".join([*PACKAGES, r"\.ci", "systemd"])
NOT_A_PATH = re.compile(r"^trainer/(home|_kiosk|bike-\d+)/|STATION|NAME|[{*]")  # a topic, or a pattern

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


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


def test_the_guides_total_at_most_15000_words():
    assert sum(len(page.read_text(encoding="utf-8").split()) for page in GUIDES) <= 15_000


def test_the_generated_references_are_current():
    stale = [path.name for path, text in current_files().items() if path.read_text(encoding="utf-8") != text]
    assert stale == [], "run: python -m docs.generate"


def test_the_readme_leads_to_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in prose_of(PAGES[0])] == []


def test_the_map_has_every_folder_in_its_row():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
    [layers] = [contract["layers"] for contract in contracts if contract.get("containers") == ["trainer"]]
    rows = [(str(row), name) for row, layer in enumerate(layers, 1) for name in layer.split(" | ")]
    mapped = re.findall(r"^\| (\d+) \| `trainer/(\w+)/`", prose_of(ROOT / "docs/extending.md"), re.M)
    assert mapped == [(row, name) for row, name in rows if (ROOT / "trainer" / name).is_dir()]


@pytest.mark.parametrize("text", [text for page in GUIDES for text in blocks_of(page, "toml")])
def test_every_settings_file_is_accepted(text, tmp_path):
    (tmp_path / "settings.toml").write_text(text)
    assert load_settings({"data_dir": tmp_path}).model_fields_set >= set(tomllib.loads(text))


def test_every_page_that_the_code_names_exists():
    files = [ROOT / "CHANGELOG.md", *(ROOT / "systemd").rglob("*.*"), *(ROOT / "profiles").glob("*.toml")]
    files += [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    named = [
        (path.name, link)
        for path in files
        for link in re.findall(r"docs/[\w-]+\.md(?:#[\w-]+)?", path.read_text(encoding="utf-8"))
    ]
    assert [(name, link) for name, link in named if not resolves(link, PAGES[0])] == []
