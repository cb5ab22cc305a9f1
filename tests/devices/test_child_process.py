import socket
import subprocess

from devices.child_process import give_socket, start_python

LOADS_WHILE_READING = """
import threading, time
from devices.child_process import take_socket, take_stdin

shared = take_socket(pipe := take_stdin())
following = threading.Thread(target=pipe.read)
following.start()
time.sleep(0.1)
import numpy
shared.sendall(b"loaded")
following.join()
"""


def test_a_child_has_its_socket_loads_a_library_and_ends_when_its_pipe_closes():
    ours, theirs = socket.socketpair()
    with ours, theirs, start_python("-c", LOADS_WHILE_READING, shared=theirs) as child:
        give_socket(child, theirs)
        ours.settimeout(60)
        assert ours.recv(6) == b"loaded"
        assert child.poll() is None
    assert child.returncode == 0


def test_a_child_that_is_stopped_before_it_has_its_socket_ends_quietly():
    with start_python("-c", LOADS_WHILE_READING, stderr=subprocess.PIPE) as child:
        assert (child.communicate()[1], child.returncode) == (b"", 0)
