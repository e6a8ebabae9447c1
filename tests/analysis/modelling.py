"""Builds the model of a program that a test spells out, and finds its events by their text."""

import textwrap
from pathlib import Path

from qlint.analysis.results import with_model
from qlint.analysis.session import Session
from qlint.model.events import Op
from qlint.model.model import Model
from qlint.model.queues import Queue

PRELUDE = """\
import contextlib, queue, threading
from concurrent.futures import ThreadPoolExecutor
from elsewhere import unread
q = queue.Queue()
lock = threading.Lock()
"""


def model_of(folder: Path, text: str) -> Model:
    path, session = folder / "main.py", Session()
    path.write_text(PRELUDE + textwrap.dedent(text), encoding="utf-8")
    return with_model(session.modules(), session.programs(str(path))[0], lambda model: model, {})


def op(model: Model, text: str) -> Op:
    [found] = [op for op in model.ops if op.text == text]
    return found


def queue(model: Model, name: str = "q") -> Queue:
    [found] = [queue for queue in model.queues if queue.name == name]
    return found
