"""A line on the terminal that counts files during a long run."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_QUIET_SECONDS = 1.0
_REDRAW_SECONDS = 0.1
_ERASE_LINE = "\r\x1b[K"


@contextmanager
def progress_line() -> Iterator[Callable[[int, int], None]]:
    # Not rich's progress bar: that draws from a thread, and the workers are forked.
    is_wanted = os.isatty(2) and os.environ.get("TERM") != "dumb"
    due, is_drawn = time.monotonic() + _QUIET_SECONDS, False

    def show(done: int, total: int) -> None:
        nonlocal due, is_drawn
        if is_wanted and time.monotonic() >= due:
            due, is_drawn = time.monotonic() + _REDRAW_SECONDS, True
            print(f"{_ERASE_LINE}Analysing: {done} of {total} files", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if is_drawn:
            print(_ERASE_LINE, end="", file=sys.stderr, flush=True)
