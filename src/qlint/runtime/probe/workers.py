"""What to call a thread or process in a report."""

from __future__ import annotations

import _thread
import sys
from typing import Any


def threads_by_ident() -> dict[int, Any]:
    return dict(getattr(sys.modules.get("threading"), "_active", {}))


def worker_name(ident: int, main: int) -> str:
    if ident != main:
        return f"thread {getattr(threads_by_ident().get(ident), '_name', ident)}"
    processes = sys.modules.get("multiprocessing.process")
    if getattr(processes, "_parent_process", None) is None:
        return "the main thread"
    return f"process {sys.modules['multiprocessing.process'].current_process().name}"


class Process:
    """What the probe knows of the process that it is in."""

    main_thread = _thread.get_ident()
    test: str | None = None  # the one that is running
    is_ending = False  # the main thread has nothing more to do for the others

    @classmethod
    def name_of(cls, ident: int | None = None) -> str:
        return worker_name(_thread.get_ident() if ident is None else ident, cls.main_thread)
