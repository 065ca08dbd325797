"""Jobs for a worker, which imports them by name."""

import os
import time


def identify(caller):
    return os.getpid()


def stop_when_asked(caller):
    caller.tell("started")
    while True:
        caller.checkpoint()
        time.sleep(0.001)


def never_stop(caller):
    caller.tell("started")
    time.sleep(3600)


def fail(caller):
    raise ZeroDivisionError


def crash(caller):
    os._exit(1)
