import pytest
from pydantic import ValidationError

from tests.rigs.frames import frame, player
from trainer.bus.messages import Frame, Payload
from trainer.headset.cached_field import Cached


class Pair(Payload):
    before: Cached[Frame]
    after: Cached[Frame] | None


def sent(before, after):
    return Pair.model_validate_json(Pair(before=before, after=after).model_dump_json())


def test_a_part_sent_again_arrives_as_the_same_object_and_a_changed_one_as_it_now_is():
    one, moved = frame(player(1)), frame(player(1, 5))  # at the same tick, as in two games
    first, second = sent(one, moved), sent(moved, None)
    assert (first.before, first.after, second.after) == (one, moved, None)
    assert second.before is first.after


def test_a_part_is_still_checked():
    with pytest.raises(ValidationError):
        Pair.model_validate_json('{"before": "{}", "after": null}')
