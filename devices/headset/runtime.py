"""Reaching the OpenXR runtime and the headset behind it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import xr

from devices.headset import problems
from devices.headset.problems import HeadsetError


@dataclass(frozen=True)
class Runtime:
    instance: xr.Instance
    system: xr.SystemId
    headset_name: str


@contextmanager
def open_runtime(extensions: Sequence[str]) -> Iterator[Runtime]:
    instance = _create_instance(extensions)
    try:
        system = _find_headset(instance)
        name = xr.get_system_properties(instance, system).system_name.decode(errors="replace")
        yield Runtime(instance, system, name)
    finally:
        xr.destroy_instance(instance)  # and with it every handle made from it


def _create_instance(extensions: Sequence[str]) -> xr.Instance:
    info = xr.InstanceCreateInfo(
        application_info=xr.ApplicationInfo("Football Trainer"), enabled_extension_names=list(extensions)
    )
    try:
        xr.enumerate_instance_extension_properties()  # needs the runtime's library, but not its service
    except xr.XrException as error:
        raise HeadsetError(problems.NO_RUNTIME) from error
    try:
        return xr.create_instance(info)
    except xr.ExtensionNotPresentError as error:
        raise HeadsetError(problems.UNSUITABLE_RUNTIME) from error
    except (xr.RuntimeFailureError, xr.RuntimeUnavailableError) as error:
        raise HeadsetError(problems.SERVICE_DOWN) from error


def _find_headset(instance: xr.Instance) -> xr.SystemId:
    try:
        return xr.get_system(instance, xr.SystemGetInfo(xr.FormFactor.HEAD_MOUNTED_DISPLAY))
    except (xr.FormFactorUnavailableError, xr.FormFactorUnsupportedError) as error:
        raise HeadsetError(problems.NO_HEADSET) from error
