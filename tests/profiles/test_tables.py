from profiles import tables


def test_a_table_may_be_saved_as_notepad_saves_it(tmp_path, monkeypatch):
    (tmp_path / "programmes.toml").write_bytes('title = "Zoë"\r\n'.encode("utf-8-sig"))
    monkeypatch.setattr(tables, "files", lambda _: tmp_path)
    assert tables.load_table("programmes", dict[str, str]) == {"title": "Zoë"}
