"""The fuzzers are run by hand. This keeps them working as the parsers change."""

import pytest

from tests.stress.fuzz.target import NAMES, Target, Verdicts, load


@pytest.mark.parametrize("name", NAMES)
def test_every_seed_is_accepted_and_survives_its_next_use(name, tmp_path):
    if name == "vendors":
        pytest.importorskip("kloppy")
    target = load(name, tmp_path)
    assert target.seeds
    for seed in target.seeds:
        target.use(seed)


def test_only_the_documented_error_is_a_refusal_and_each_fault_is_kept_once(tmp_path):
    verdicts = Verdicts("halves", Target([], lambda content: 1 / int(content), ValueError), tmp_path)
    for content in (b"2", b"two", b"0", b"00"):
        verdicts.judge(content)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"0"]
