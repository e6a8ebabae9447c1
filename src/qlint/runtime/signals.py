"""Lets signals that are meant for a program reach it, once, while qlint stands in its place."""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from types import FrameType

from qlint.runtime import terminal

_FROM_KEYBOARD = ("SIGINT", "SIGQUIT", "SIGBREAK")
_RELAYED = (*_FROM_KEYBOARD, "SIGTERM", "SIGHUP", "SIGUSR1", "SIGUSR2")


@contextlib.contextmanager
def relayed(
    start: Callable[[], subprocess.Popen[bytes]], has_own_session: bool
) -> Iterator[subprocess.Popen[bytes]]:
    """Starts the program, and passes signals on to it. Those that come while it starts are kept for it."""
    program: subprocess.Popen[bytes] | None = None
    early: list[int] = []

    def relay(number: int, _: FrameType | None) -> None:
        if program is None:
            early.append(number)
        elif signal.Signals(number).name not in _FROM_KEYBOARD:
            program.send_signal(number)
        elif sys.platform != "win32" and has_own_session:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(program.pid, number)
        elif not terminal.is_in_foreground():  # otherwise the terminal has sent it to the program too
            program.send_signal(number)

    can_handle = threading.current_thread() is threading.main_thread()
    with contextlib.ExitStack() as handlers:
        for number in signal.Signals:
            # One that is ignored, as under nohup, must stay so for the program to inherit that.
            if can_handle and number.name in _RELAYED and signal.getsignal(number) != signal.SIG_IGN:
                handlers.callback(signal.signal, number, signal.signal(number, relay))
        program = start()
        for missed in early:
            program.send_signal(missed)
        yield program
