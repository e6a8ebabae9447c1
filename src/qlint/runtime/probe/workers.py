"""What to call a thread or process in a report."""

from __future__ import annotations

import sys
import threading


def worker_name(thread: threading.Thread) -> str:
    if thread is not threading.main_thread():
        return f"thread {thread.name}"
    processes = sys.modules.get("multiprocessing.process")
    if getattr(processes, "_parent_process", None) is None:
        return "the main thread"
    return f"process {sys.modules['multiprocessing.process'].current_process().name}"
