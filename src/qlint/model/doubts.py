"""What a piece of evidence leaves unshown. Facts name it, and `grade` says what that costs."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple

from qlint.model.queues import Queue


class Doubt(Enum):
    CALLER = "one party runs only if unread code calls it"
    RIVAL = "nothing else is seen to use it at the same time"
    WAITER = "nobody is seen to wait"
    ERROR = "nothing there is likely to raise"
    COUNT = "a number is not known"
    VALUE = "a value or its type is not known"
    TIMING = "it takes a particular schedule"
    RATE = "nothing shows that items come faster than they go"
    FAILURE = "it takes a failure at run time"
    STAND_IN = "the work is only a `print` or a `sleep`"
    UNUSED = "nothing in the package calls or exports it"
    RECORD = "in packages, such code has mostly turned out to be harmless"
    HARM = "no harm is shown"
    SAFE = "the pattern is there, and is shown to be safe"


Doubts = frozenset[Doubt]
NO_DOUBTS: Doubts = frozenset()


def doubt(kind: Doubt, *, unless: object = False) -> Doubts:
    return NO_DOUBTS if unless else frozenset({kind})


class Absence(NamedTuple):
    """A claim that certain calls are not made on a queue, which holds only where no gap can hide one."""

    queue: Queue
    methods: tuple[str, ...]
    is_total: bool


def nobody(queue: Queue, *methods: str) -> Absence:
    """The code that was read leaves this job undone, so it may well be left to other code."""
    return Absence(queue, methods, is_total=True)


def nobody_else(queue: Queue, *methods: str) -> Absence:
    """The code that was read does this job, so other code is unlikely to do it too."""
    return Absence(queue, methods, is_total=False)
