"""The controlling terminal, which qlint shares with the program that it runs."""

from __future__ import annotations

import contextlib
import os
import sys
from collections.abc import Callable
from typing import BinaryIO


def exists() -> bool:
    with contextlib.suppress(OSError), _open():
        return True
    return sys.platform == "win32"


def is_in_foreground() -> bool:
    if sys.platform == "win32":
        return True
    with contextlib.suppress(OSError), _open() as device:
        return os.tcgetpgrp(device.fileno()) == os.getpgrp()
    return False


def save_modes() -> Callable[[], None]:
    """Returns what restores them: a program that is ended at a password prompt leaves the echo off."""
    if sys.platform == "win32" or not is_in_foreground():
        return lambda: None
    import termios

    with _open() as device:
        modes = termios.tcgetattr(device)

    def restore() -> None:
        # A job in the background would be stopped for trying.
        if is_in_foreground():
            with contextlib.suppress(OSError, termios.error), _open() as device:
                termios.tcsetattr(device, termios.TCSANOW, modes)

    return restore


def _open() -> BinaryIO:
    return open("/dev/tty", "rb", buffering=0)
