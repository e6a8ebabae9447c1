"""Skips the files whose bytes prove that they hold no concurrency code. The index looks at the rest."""

from __future__ import annotations

import re
from functools import cache

from ahocorasick_rs import BytesAhoCorasick, Implementation, MatchKind

from qlint import library
from qlint.library import rows

# A file's signs are the sum of those that apply.
QUEUES = 1  # may make a queue, or call a method that only queues have
WORKERS = 2  # may make or start a worker, a lock, an event or a future
QUEUE_CALLS = 4  # calls `put`, `get` or `join`, which counts only if an import links it to a queue
_LIBRARY = 8
_POPS = 16
_MENTIONS_QLINT = 32
_THIRD_PARTY = 64
NOTEBOOK_SUFFIX = ".ipynb"
COMMENT_MARK = b"qlint:"


def _sign_of(name: str, row: rows.Row) -> int:
    if isinstance(row, rows.QueueType):
        return QUEUES
    kind = row.name if isinstance(row, rows.SameAs) else name
    is_worker = isinstance(row, rows.Starts | rows.Schedules | rows.Offloads | rows.Gathers)
    return WORKERS * (is_worker or library.KINDS.get(kind, "deadline") != "deadline")


# For each library, the words that make something concurrent in a file which names it.
_THIRD_PARTY_WORDS = {
    package: words
    for package, known in library.BY_PACKAGE.items()
    if known is not library.STANDARD
    if (
        words := {
            name.rpartition(".")[2].encode(): sign
            for name, row in known.rows.items()
            if (sign := _sign_of(name, row))
        }
    )
}
_NO_DATA = rb"[\s\\]*\(\s*(?:[)*#]|\w+\s*=(?!=)|True|False)"
# The words are sought in one pass, and each counts only where its pattern fits. Matches never overlap,
# which lets the search use vector instructions, so no word may begin inside another.
_WORDS = {
    b"Queue": (QUEUES, rb"Queue(?:\b|Handler|Empty|Full)"),
    b"Condition": (QUEUES, rb"(?<!\w)Condition(?:\s*\(|\s+as\b)"),
    b"task_done": (QUEUES, rb"(?<!\w)task_done\b"),
    b"_nowait": (QUEUES, rb"(?<=get|put)_nowait"),
    b"qsize": (QUEUES, rb"(?<!\w)"),
    b".empty": (QUEUES, rb"\.empty\s*\(\s*\)"),
    b".full": (QUEUES, rb"\.full\s*\(\s*\)"),
    b"queue": (_LIBRARY, rb"(?<=import )|(?<=from )|queue\.[EF]"),
    b"Thread": (WORKERS, rb"(?<!\w)Thread(?:\s*[()]|Pool)"),
    b"create_task": (WORKERS, rb"(?<!\w)"),
    b"run_in_executor": (WORKERS, rb""),
    **dict.fromkeys(
        (b"threading", b"asyncio", b"multiprocess", b"concurrent", b"billiard"),
        (_LIBRARY, rb""),
    ),
    **{package.encode(): (_THIRD_PARTY, rb"") for package in _THIRD_PARTY_WORDS},
    b".get": (QUEUE_CALLS, rb"\.get(?:%b|[ \t]*[,)\]\r\n])" % _NO_DATA),
    b".put": (QUEUE_CALLS, rb"\.put\b"),
    b".join": (QUEUE_CALLS, rb"\.join" + _NO_DATA),
    b".notify": (QUEUE_CALLS, rb"\.notify(?:_all|All)?\b"),
    b".pop": (_POPS, rb"\.pop(?:left)?\s*\(\s*0?\s*\)"),
    **dict.fromkeys((b" get(", b" put("), (QUEUE_CALLS, rb"(?<=[.\s])\s\w+\(")),
    COMMENT_MARK: (_MENTIONS_QLINT, rb""),
}
# What a library's name has to come with. These are too common in prose to seek in every file.
_QUEUE_PARTS = (b"Empty", b"Full")
_WORKER_PARTS = (
    *(b"Lock", b"Event", b"Semaphore", b"Barrier", b"Condition", b"Thread", b"Timer", b"Process", b"Pool"),
    *(b"uture", b"Task", b"gather", b"_thread", b".wait", b"spawn", b"call_", b"as_completed"),
)


@cache
def _searcher() -> tuple[BytesAhoCorasick, list[tuple[int, re.Pattern[bytes]]]]:
    searcher = BytesAhoCorasick(list(_WORDS), MatchKind.LeftmostFirst, Implementation.DFA)
    return searcher, [(sign, re.compile(fit)) for sign, fit in _WORDS.values()]


def is_wide(content: bytes) -> bool:
    """Whether it is UTF-16 or UTF-32."""
    return content[:2] in (b"\xff\xfe", b"\xfe\xff") or b"\0" in content[:4]


def scan(content: bytes) -> tuple[int, bool]:
    """A file's signs, and whether it may hold a suppression comment."""
    # A wide encoding hides every word, so such a file is selected in order to be refused by name.
    found = QUEUES if is_wide(content) else 0
    searcher, words = _searcher()
    for word, start, _ in searcher.find_matches_as_indexes(content):
        sign, fit = words[word]
        if not found & sign and fit.match(content, start):
            found |= sign
    if found & _LIBRARY:
        found |= WORKERS * any(part in content for part in _WORKER_PARTS)
        found |= QUEUES * (b"queue" in content and any(part in content for part in _QUEUE_PARTS))
    for package, signs in _THIRD_PARTY_WORDS.items() if found & _THIRD_PARTY else ():
        if package.encode() in content:
            found |= sum({sign for name, sign in signs.items() if name in content})
    if found & _POPS and (b"sleep" in content or b".wait" in content):
        found |= QUEUE_CALLS
    return found & (QUEUES | WORKERS | QUEUE_CALLS), bool(found & _MENTIONS_QLINT)


def is_notebook(path: str) -> bool:
    return path.lower().endswith(NOTEBOOK_SUFFIX)
