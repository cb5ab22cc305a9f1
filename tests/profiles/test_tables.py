import pytest

from profiles import tables
from profiles.errors import TableError


def test_a_table_may_be_saved_as_notepad_saves_it(tmp_path, monkeypatch):
    (tmp_path / "programmes.toml").write_bytes('title = "Zoë"\r\n'.encode("utf-8-sig"))
    monkeypatch.setattr(tables, "files", lambda _: tmp_path)
    assert tables.load_table("programmes", dict[str, str]) == {"title": "Zoë"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"reps = six", "is not TOML.*line 1"),
        ("reps = 6".encode("utf-16"), "is not TOML in UTF-8"),
        (b'reps = "six"', "at reps: Input should be a valid integer"),
    ],
)
def test_a_mistyped_table_is_named_with_its_fault(tmp_path, monkeypatch, content, cause):
    (tmp_path / "programmes.toml").write_bytes(content)
    monkeypatch.setattr(tables, "files", lambda _: tmp_path)
    with pytest.raises(TableError, match=f"programmes.toml.*{cause}"):
        tables.load_table("programmes", dict[str, int])
