import pytest

from tests.rigs.monado import monado


@pytest.fixture
def runtime(monkeypatch):
    with monado() as rig:
        for name, value in rig.env.items():
            monkeypatch.setenv(name, value)
        yield rig
