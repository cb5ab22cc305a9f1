from importlib import import_module
from types import SimpleNamespace

import pytest

from devices.headset import problems
from devices.headset.child import bindings
from devices.headset.problems import HeadsetError

pytestmark = pytest.mark.slow


@pytest.fixture
def open_runtime(service):
    return import_module("devices.headset.child.runtime").open_runtime


def test_a_runtime_without_a_headset_or_an_extension_is_explained_and_let_go(open_runtime, monkeypatch):
    import xr

    def no_headset(*_):
        raise xr.FormFactorUnavailableError

    with monkeypatch.context() as patch:
        patch.setattr(bindings, "OPENGL_EXTENSION", "XR_KHR_D3D11_enable")
        with pytest.raises(HeadsetError) as unsuitable, open_runtime():
            pass
    assert unsuitable.value.status == problems.UNSUITABLE_RUNTIME

    with monkeypatch.context() as patch:
        patch.setattr(xr, "get_system", no_headset)
        with pytest.raises(HeadsetError) as absent, open_runtime():
            pass
    assert absent.value.status == problems.NO_HEADSET

    with open_runtime() as runtime:  # refused if an earlier instance were still alive
        assert "Monado" in runtime.headset_name
        assert runtime.binding is bindings.Binding.EGL


@pytest.mark.parametrize("is_offered", [True, False])
def test_the_presence_sensor_is_asked_for_only_where_it_is_offered(open_runtime, monkeypatch, is_offered):
    import xr

    offers = [bindings.OPENGL_EXTENSION, *[bindings.PRESENCE_EXTENSION] * is_offered]
    asked = []

    def refuse(info):
        asked.extend(name.decode() for name in info.enabled_extension_names)
        raise xr.RuntimeUnavailableError

    listed = [SimpleNamespace(extension_name=name.encode()) for name in offers]
    monkeypatch.setattr(xr, "enumerate_instance_extension_properties", lambda: listed)
    monkeypatch.setattr(xr, "create_instance", refuse)
    with pytest.raises(HeadsetError), open_runtime():
        pass
    assert asked == offers


def test_a_runtime_without_egl_gets_glx_which_needs_an_x_display(open_runtime, monkeypatch):
    monkeypatch.setattr(bindings, "EGL_EXTENSION", "XR_NOT_offered")
    monkeypatch.delenv("DISPLAY", raising=False)
    with open_runtime() as runtime, pytest.raises(HeadsetError) as refused:
        runtime.open_graphics()
    assert refused.value.status == problems.NO_X_DISPLAY
