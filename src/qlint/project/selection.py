"""Picks out the files that can hold a finding, from their bytes."""

from __future__ import annotations

import re
from functools import cache

from ahocorasick_rs import BytesAhoCorasick, Implementation, MatchKind

# A file's grade is the sum of those that apply.
QUEUES = 1  # calls a method that only queues have
QUEUE_CLASS = 8  # names a class that may be a queue
WORKERS = 2  # starts threads or processes, or has a condition variable
MAYBE_QUEUES = 4  # calls `put` or `get`, which counts only if an import links it to a file with queues
_MENTIONS_QLINT = 16  # found in the same pass, but no part of the grade
NOTEBOOK_SUFFIX = ".ipynb"
COMMENT_MARK = b"qlint:"

STANDARD_MODULES = (
    r"(?:[Qq]ueue|asyncio(?:\.queues)?|(?:torch\.)?multiprocess(?:ing)?(?:\.\w+)?|billiard(?:\.queues)?|janus"
    r"|gevent\.queue|[\w.]*moves(?:\.queue)?|logging\.handlers)"
)

# The words are sought in one pass, and each counts only where its pattern fits. Matches never overlap,
# which lets the search use vector instructions, so no word may begin inside another.
_WORDS = {
    b"Queue": (QUEUE_CLASS, rb"Queue\b|QueueHandler"),
    b"task_done": (QUEUES, rb"(?<=\.)task_done\b"),
    b"_nowait": (QUEUES, rb"(?<=\.(?:get|put))_nowait"),
    b".qsize": (QUEUES, rb""),
    b".empty()": (QUEUES, rb""),
    b".full()": (QUEUES, rb""),
    b"Condition(": (WORKERS, rb"(?<!\w)"),
    b"Thread": (WORKERS, rb"(?<!\w)Thread(?:\s*[()]| as|Pool)"),
    b"Process": (WORKERS, rb"(?<!\w)Process(?:\s*[()]| as|Pool)"),
    b"Pool(": (WORKERS, rb"(?<!\w)"),
    b".get": (MAYBE_QUEUES, rb"\.get(?:\(\s*(?:\)|(?:block|timeout)\s*=|True|False)|\s*[,)])"),
    b".put": (MAYBE_QUEUES, rb"\.put\b"),
    b".join()": (MAYBE_QUEUES, rb""),
    COMMENT_MARK: (_MENTIONS_QLINT, rb""),
}


@cache
def _searcher() -> tuple[BytesAhoCorasick, list[tuple[int, re.Pattern[bytes]]]]:
    searcher = BytesAhoCorasick(list(_WORDS), MatchKind.LeftmostFirst, Implementation.DFA)
    return searcher, [(flag, re.compile(fit)) for flag, fit in _WORDS.values()]


def is_wide(content: bytes) -> bool:
    """Whether it is UTF-16 or UTF-32."""
    return content[:2] in (b"\xff\xfe", b"\xfe\xff") or b"\0" in content[:4]


def scan(content: bytes) -> tuple[int, bool]:
    """A file's grade, and whether it may hold a suppression comment."""
    # A wide encoding hides every word, so such a file is selected in order to be refused by name.
    found = QUEUES if is_wide(content) else 0
    searcher, words = _searcher()
    for word, start, _ in searcher.find_matches_as_indexes(content):
        flag, fit = words[word]
        if not found & flag and fit.match(content, start):
            found |= flag
    return found & ~_MENTIONS_QLINT, bool(found & _MENTIONS_QLINT)


def is_notebook(path: str) -> bool:
    return path.lower().endswith(NOTEBOOK_SUFFIX)
