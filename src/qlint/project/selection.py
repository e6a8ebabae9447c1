"""Skips the files whose bytes prove that they hold no concurrency code. The index looks at the rest."""

from __future__ import annotations

import re
from functools import cache

from qlint import library
from qlint.library import rows

# A file's signs are the sum of those that apply.
QUEUES = 1  # may make a queue, or call a method that only queues have
WORKERS = 2  # may make or start a worker, a lock, an event or a future
QUEUE_CALLS = 4  # calls `put`, `get` or `join`, which counts only if an import links it to a queue
_LIBRARY = 8
NOTEBOOK_SUFFIX = ".ipynb"
COMMENT_MARK = b"qlint:"


def _sign_of(name: str, row: rows.Row) -> int:
    if isinstance(row, rows.QueueType):
        return QUEUES
    kind = row.name if isinstance(row, rows.SameAs) else name
    is_worker = isinstance(row, rows.Starts | rows.Schedules | rows.Offloads | rows.Gathers)
    return WORKERS * (is_worker or library.KINDS.get(kind, "deadline") != "deadline")


# For each library, the words that make something concurrent in a file which imports it.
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
# Each pattern costs a pass over the file, which is fast only if it begins with a literal. So words that
# share a rare character share a pattern, and what comes before that character is checked last.
_PATTERNS = (
    (QUEUES, rb"Queue(?:\b|Handler|Empty|Full)"),
    (QUEUES, rb"Condition(?<!\wCondition)(?:\s*\(|\s+as\b)"),
    (QUEUES, rb"_(?:done\b(?<=task_done)(?<!\wtask_done)|nowait(?<=(?:get|put)_nowait))"),
    (QUEUES, rb"qsize(?<!\wqsize)"),
    (QUEUES, rb"\.(?:empty|full)\s*\(\s*\)"),
    (_LIBRARY, rb"queue(?:(?<=import queue)|(?<=from queue)|\.[EF])"),
    (WORKERS, rb"Thread(?<!\wThread)(?:\s*[()]|Pool)"),
    (WORKERS, rb"_(?:task(?<=create_task)(?<!\wcreate_task)|in_executor(?<=run_in_executor))"),
    (
        QUEUE_CALLS,
        rb"\.(?:get(?:%b|[ \t]*[,)\]\r\n])|put\b|join%b|notify(?:_all|All)?\b)" % (_NO_DATA, _NO_DATA),
    ),
    (QUEUE_CALLS, rb"\((?<=t\()(?<=[.\s] (?:get|put)\()"),
)
_POP = rb"\.pop(?:left)?\s*\(\s*0?\s*\)"
_LIBRARIES = (b"threading", b"asyncio", b"multiprocess")  # a pasted snippet may not import these
_IMPORTED_LIBRARIES = (b"concurrent", b"billiard")
# What a library's name has to come with. These are too common in prose to seek in every file.
_QUEUE_PARTS = (b"Empty", b"Full")
_WORKER_PARTS = (
    *(b"Lock", b"Event", b"Semaphore", b"Barrier", b"Condition", b"Thread", b"Timer", b"Process", b"Pool"),
    *(b"uture", b"Task", b"gather", b"_thread", b".wait", b"spawn", b"call_", b"as_completed"),
)


@cache
def _compiled() -> list[tuple[int, re.Pattern[bytes]]]:
    return [(sign, re.compile(pattern)) for sign, pattern in _PATTERNS]


def is_wide(content: bytes) -> bool:
    """Whether it is UTF-16 or UTF-32."""
    return content[:2] in (b"\xff\xfe", b"\xfe\xff") or b"\0" in content[:4]


def scan(content: bytes, imports: bytes) -> tuple[int, bool]:
    """A file's signs, and whether it may hold a suppression comment. `imports` are its import statements."""
    # A wide encoding hides every word, so such a file is selected in order to be refused by name.
    found = QUEUES if is_wide(content) else 0
    for sign, pattern in _compiled():
        if not found & sign and pattern.search(content):
            found |= sign
    is_imported = found & _LIBRARY or any(name in imports for name in _IMPORTED_LIBRARIES)
    if is_imported or any(name in content for name in _LIBRARIES):
        found |= WORKERS * any(part in content for part in _WORKER_PARTS)
        found |= QUEUES * (b"queue" in content and any(part in content for part in _QUEUE_PARTS))
    for package, signs in _THIRD_PARTY_WORDS.items():
        if package.encode() in imports:
            found |= sum({sign for name, sign in signs.items() if name in content})
    if not found & QUEUE_CALLS and re.search(_POP, content) and (b"sleep" in content or b".wait" in content):
        found |= QUEUE_CALLS
    return found & (QUEUES | WORKERS | QUEUE_CALLS), COMMENT_MARK in content


def is_notebook(path: str) -> bool:
    return path.lower().endswith(NOTEBOOK_SUFFIX)
