"""Lets signals that are meant for a program reach it, once, while qlint stands in its place."""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from types import FrameType

from qlint.runtime import terminal

_FROM_KEYBOARD = ("SIGINT", "SIGQUIT", "SIGBREAK")
_FROM_PROCESSES = ("SIGTERM", "SIGHUP", "SIGUSR1", "SIGUSR2")


@contextlib.contextmanager
def relayed_to(program: subprocess.Popen[bytes], has_own_session: bool) -> Iterator[None]:
    def relay(number: int, _: FrameType | None) -> None:
        if signal.Signals(number).name not in _FROM_KEYBOARD:
            program.send_signal(number)
        elif sys.platform != "win32" and has_own_session:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(program.pid, number)
        elif not terminal.is_in_foreground():  # otherwise the terminal has sent it to the program too
            program.send_signal(number)

    can_handle = threading.current_thread() is threading.main_thread()
    with contextlib.ExitStack() as handlers:
        for number in signal.Signals:
            if can_handle and number.name in _FROM_KEYBOARD + _FROM_PROCESSES:
                handlers.callback(signal.signal, number, signal.signal(number, relay))
        yield
