import pytest

from tests.rigs.monado import monado


@pytest.fixture
def runtime(monkeypatch, request):
    """For a headset process, which finds its renderer among the rigs."""
    monkeypatch.setenv("PYTHONPATH", str(request.config.rootpath))
    with monado() as rig:
        for name, value in rig.env.items():
            monkeypatch.setenv(name, value)
        yield rig


@pytest.fixture
def service(monkeypatch):
    """For OpenXR calls from this process, with no API layers."""
    with monado() as rig:
        for name in ("XDG_RUNTIME_DIR", "XR_RUNTIME_JSON"):
            monkeypatch.setenv(name, rig.env[name])
        yield rig
