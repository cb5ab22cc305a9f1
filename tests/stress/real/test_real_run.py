"""One storm of the real run: every kind of fault once."""

import pytest

from tests.rigs.programs import require
from tests.stress.real import memory, weather
from tests.stress.real.disk import NEEDS_NAMESPACE, is_in_private_namespace
from tests.stress.real.family import STATION
from tests.stress.real.ledger import RealLedger
from tests.stress.real.run import run_faults


@pytest.mark.engine
@pytest.mark.slow
@pytest.mark.timeout(900)
async def test_a_real_daemon_comes_through_every_kind_of_fault():
    pytest.importorskip("moderngl", reason="needs the headset extra")
    require("monado-service")
    if not is_in_private_namespace():
        pytest.skip(NEEDS_NAMESPACE)
    ledger = await run_faults(seed=1, seconds=0)
    assert not ledger.breaches, "\n".join(ledger.findings())
    assert set(ledger.faults) == set(weather.KINDS)
    assert (
        min(ledger.seen[each] for each in ("rides exported", "game files verified", "times made light")) > 0
    )


@pytest.mark.parametrize(
    ("station_mb", "together_mb", "breaches"), [(209, 419, 0), (211, 411, 1), (200, 421, 1), (230, 430, 2)]
)
def test_memory_may_grow_by_a_twentieth_alone_and_with_the_children(station_mb, together_mb, breaches):
    weights = [
        memory.Weight(300, {STATION: 200, memory.TOGETHER: 400}),
        memory.Weight(1800, {STATION: station_mb, memory.TOGETHER: together_mb}),
    ]
    memory.judge(ledger := RealLedger(luck=None, weights=weights))
    assert len(ledger.breaches) == breaches
