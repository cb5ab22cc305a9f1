"""Reaching the OpenXR runtime and the headset behind it."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import xr

from devices.headset import problems
from devices.headset.child.bindings import PRESENCE_EXTENSION, Binding, choose_binding
from devices.headset.graphics import OLDEST_OPENGL, Graphics
from devices.headset.problems import HeadsetError


@dataclass(frozen=True)
class Runtime:
    instance: xr.Instance
    system: xr.SystemId
    headset_name: str
    binding: Binding

    def open_graphics(self) -> Graphics:
        """Makes a context current on this thread. Each binding's libraries are loaded only if it is used."""
        oldest = xr.get_opengl_graphics_requirements_khr(self.instance, self.system).min_api_version_supported
        version = max(OLDEST_OPENGL, (oldest.major, oldest.minor))
        try:
            if self.binding is Binding.EGL:
                from devices.headset import egl

                return egl.open_graphics(version)
            from devices.headset import window

            return window.open_glx(version) if self.binding is Binding.GLX else window.open_wgl(version)
        except problems.MISSING_LIBRARY as error:
            raise HeadsetError(problems.NO_OPENGL) from error


@contextmanager
def open_runtime() -> Iterator[Runtime]:
    offered = _offered_extensions()
    binding = choose_binding(sys.platform, offered, os.environ.get(problems.BINDING_VARIABLE))
    instance = _create_instance([*binding.extensions, *{PRESENCE_EXTENSION}.intersection(offered)])
    try:
        system = _find_headset(instance)
        name = xr.get_system_properties(instance, system).system_name.decode(errors="replace")
        yield Runtime(instance, system, name, binding)
    finally:
        xr.destroy_instance(instance)  # and with it every handle made from it


def _offered_extensions() -> list[str]:
    """This needs the runtime's library, but not its service."""
    try:
        return [offer.extension_name.decode() for offer in xr.enumerate_instance_extension_properties()]
    except xr.XrException as error:
        raise HeadsetError(problems.NO_RUNTIME) from error


def _create_instance(extensions: list[str]) -> xr.Instance:
    info = xr.InstanceCreateInfo(
        application_info=xr.ApplicationInfo("Football Trainer"), enabled_extension_names=extensions
    )
    try:
        return xr.create_instance(info)
    except xr.ExtensionNotPresentError as error:
        raise HeadsetError(problems.UNSUITABLE_RUNTIME) from error
    except (xr.RuntimeFailureError, xr.RuntimeUnavailableError, xr.InitializationFailedError) as error:
        raise HeadsetError(problems.SERVICE_DOWN) from error


def _find_headset(instance: xr.Instance) -> xr.SystemId:
    try:
        return xr.get_system(instance, xr.SystemGetInfo(xr.FormFactor.HEAD_MOUNTED_DISPLAY))
    except (xr.FormFactorUnavailableError, xr.FormFactorUnsupportedError) as error:
        raise HeadsetError(problems.NO_HEADSET) from error
