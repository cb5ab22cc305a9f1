"""Why the broker cannot be used, and what to do about it."""

import socket
import ssl

from devices.status import DeviceState, DeviceStatus
from trainer.bus.address import BrokerAddress
from trainer.bus.login import CA_FILE, PASSWORD, PASSWORD_FILE
from trainer.bus.mqtt_client import MqttError, RefusedError

_LOGIN_REFUSED = (134, 135)  # bad user name or password; not authorised


def failure(address: BrokerAddress, error: MqttError, *, was_connected: bool) -> DeviceStatus:
    cause = error.__cause__
    if was_connected:
        problem = "The connection to the MQTT broker was lost."
        fix = "Check that the broker is running and the network is up."
    elif isinstance(error, RefusedError) and error.reason in _LOGIN_REFUSED:
        problem = "The MQTT broker refused the login."
        fix = f"Check the user's name, and the password in {PASSWORD} or {PASSWORD_FILE}."
    elif isinstance(error, RefusedError):
        problem = f"The MQTT broker refused the connection ({error.reason})."
        fix = "See the broker's log for the reason."
    elif isinstance(cause, ssl.SSLCertVerificationError):
        problem = f"The MQTT broker's certificate is not trusted ({cause.verify_message})."
        fix = f"Use the host name on the certificate, and name its authority's file in {CA_FILE}."
    elif isinstance(cause, socket.gaierror):
        problem = f"The MQTT broker's host {address.host} was not found."
        fix = "Check the name in --broker, and the network."
    else:
        problem = f"No MQTT broker answers at {address}."
        fix = "Start the broker, or check the host, the port and mqtt:// or mqtts:// in --broker."
    return DeviceStatus(DeviceState.DOWN, name=str(address), problem=problem, fix=fix)


def dropped_by_acl(address: BrokerAddress, name: str) -> DeviceStatus:
    problem = f"The MQTT broker took the login, but drops what is sent to trainer/{name}/."
    fix = f"Log in as the user {name}, or check the broker's ACL."
    return DeviceStatus(DeviceState.DOWN, name=str(address), problem=problem, fix=fix)
