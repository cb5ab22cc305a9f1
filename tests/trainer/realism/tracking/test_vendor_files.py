"""Each vendor's files, read through kloppy."""

import gzip
import sys
from importlib.util import find_spec

import numpy as np
import pytest

from tests.rigs.vendors import BODIES, files, truth
from trainer.app.cli import main
from trainer.errors import UserError
from trainer.realism.tracking.clip_file import read_recording
from trainer.realism.tracking.providers import PROVIDERS, ProviderName
from trainer.realism.tracking.vendor_files import convert_match
from trainer.review.tours import import_play

needs_kloppy = pytest.mark.skipif(not find_spec("kloppy"), reason="needs the extra `tracking`")


@needs_kloppy
@pytest.mark.parametrize("name", ProviderName)
def test_a_match_becomes_clips_of_live_play_in_our_axes(name, tmp_path):
    clips, left_out, _ = convert_match(name, files(tmp_path, name))
    assert ([(period, len(clip.times)) for period, clip, _ in clips], left_out) == (
        [(1, 10), (1, 10), (2, 10)],
        [],
    )
    for (_, clip, _), start_s in zip(clips, (0, 5, 0), strict=True):
        assert clip.labels == tuple((team, player) for team, player, *_ in BODIES)
        expected = [truth(start_s + 0.2 * frame) for frame in range(len(clip.times))]
        np.testing.assert_allclose(clip.positions, expected, atol=0.011)


@needs_kloppy
def test_a_match_of_scraps_imports_its_longest_with_the_keepers_own_shirts(tmp_path):
    [game] = import_play(files(tmp_path, "tracab"), ProviderName.TRACAB)
    assert (len(game.frame_table), game.about.origin) == (10, "tracked")
    assert [member.label == str(member.number) for member in game.about.cast.players if member.keeper] == [
        True
    ] * 2


@needs_kloppy
def test_a_change_of_line_up_starts_a_clip_and_too_few_players_make_none(tmp_path):
    def sent_off(frame):
        return frame._replace(players=frame.players[: 8 if frame.period == 2 else 10 - (frame.t > 3)])

    clips, left_out, _ = convert_match(ProviderName.TRACAB, files(tmp_path, "tracab", sent_off))
    assert [len(clip.labels) for period, clip, _ in clips] == [11, 10]
    assert left_out == ["away has 3 in view. A clip needs 4 a side throughout."]


@needs_kloppy
def test_the_command_writes_clips_that_read_back(tmp_path):
    meta, raw = files(tmp_path, "tracab")
    packed = raw.with_suffix(".dat.gz")
    packed.write_bytes(gzip.compress(raw.read_bytes()))
    with pytest.raises(SystemExit) as ended:
        main(["convert", "TRACAB", str(meta), str(packed), "--out", str(tmp_path / "clips")])
    assert not ended.value.code
    assert {path.name: read_recording(path).times[-1] for path in (tmp_path / "clips").iterdir()} == {
        "match_p1_0000.0s.csv": 1.8,
        "match_p1_0005.0s.csv": 1.8,
        "match_p2_0000.0s.csv": 1.8,
    }


@needs_kloppy
@pytest.mark.parametrize("name", ProviderName)
def test_another_vendors_files_are_refused(name, tmp_path):
    other = "tracab" if name != "tracab" else "skillcorner"
    meta, raw = files(tmp_path, other)
    with pytest.raises(UserError, match=f"as {name} tracking .* Give the provider as {other}, with the"):
        convert_match(name, [meta] * (len(PROVIDERS[name].signs) - 1) + [raw])


@needs_kloppy
def test_kloppy_is_given_contents_and_never_a_name(tmp_path, monkeypatch):
    given = []
    monkeypatch.setattr("kloppy.tracab.load", lambda *inputs, **_: given.extend(inputs) or 1 / 0)
    paths = files(tmp_path, "tracab")
    with pytest.raises(UserError):
        convert_match(ProviderName.TRACAB, paths)
    assert given == [path.read_bytes() for path in paths]


def test_without_the_extra_the_message_names_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "kloppy.tracab", None)
    with pytest.raises(UserError, match=r"\[tracking\]"):
        convert_match(ProviderName.TRACAB, files(tmp_path, "tracab"))


def clips_of(name, paths):
    return [(c.recording.labels, c.recording.positions.tolist()) for c in convert_match(name, paths).clips]


def rewrite(path, change):
    path.write_bytes(change(path.read_text()).encode())


@needs_kloppy
@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace(",", ";").replace(".", ","),
        lambda text: text.replace(",", "\t").replace("home", "Malmö"),
        lambda text: "\n".join('"' + line.replace(",", '","') + '"' for line in text.splitlines()),
        lambda text: f"Game 2\n\n{text}\n,,,,\n".replace("\n", ",\n").replace(",", ", "),
    ],
)
def test_metricas_csv_as_a_spreadsheet_saves_it(change, tmp_path):
    paths = files(tmp_path, "metrica")
    expected = clips_of("metrica", paths)
    rewrite(paths[0], change)
    assert clips_of("metrica", paths) == expected


@needs_kloppy
@pytest.mark.parametrize("name", ["metrica", "tracab", "secondspectrum", "skillcorner", "statsperform"])
def test_line_ends_and_blank_lines_lose_no_frame(name, tmp_path):
    paths = files(tmp_path, name)
    expected = clips_of(name, paths)
    rewrite(paths[1], lambda text: text.replace("\n", "\r \r") + "\r\r")
    assert clips_of(name, paths) == expected


@needs_kloppy
def test_a_shirt_with_a_decimal_point_keeps_its_number(tmp_path):
    paths = files(tmp_path, "skillcorner")
    rewrite(paths[0], lambda text: text.replace('"number": 2,', '"number": 2.0,'))
    assert clips_of("skillcorner", paths)[0][0][1] == ("home", "2")


@needs_kloppy
@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("tracab", lambda text: "\n", "first.txt is empty"),
        ("metrica", lambda text: "\n".join(text.splitlines()[:3]), "first.txt as .*no row starts"),
        ("metrica", lambda text: text.rpartition("\n")[0], "first.txt has 224 frames and .* has 225"),
        ("metrica", lambda text: text.rpartition(",")[0], "line 228 has 14 cells, where .* calls for 15"),
        ("metrica", lambda text: text.replace(",10001,", ',"10,001",'), "line 5 has .* the frame '10.001'"),
        ("metrica", lambda text: text.replace("NaN", "#N/A"), "line 54 has '#N/A' for a position"),
        ("metrica", lambda text: text.replace("Period", "Period\nunits"), "no shirt numbers"),
        ("tracab", lambda text: text.replace('"100"', '"10000"'), "a pitch of 10000 by 64 m"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(name, change, cause, tmp_path):
    paths = files(tmp_path, name)
    rewrite(paths[0], change)
    with pytest.raises(UserError, match=cause):
        convert_match(name, paths)


@needs_kloppy
def test_metricas_teams_are_not_taken_in_the_wrong_order_or_twice(tmp_path):
    home, away = files(tmp_path, "metrica")
    with pytest.raises(UserError, match=r"match\.txt holds the away team\. Give the home CSV, then"):
        convert_match("metrica", (away, home))
    with pytest.raises(UserError, match="hold the same team"):
        convert_match("metrica", (home, home))
