"""Picks out the files that can hold a finding, from their bytes."""

from __future__ import annotations

import re
from functools import cache

from ahocorasick_rs import BytesAhoCorasick

NOTHING, USES_QUEUES, HAS_CONCURRENCY = 0, 1, 2

# Each word is sought in one pass, and counts only where the pattern fits around it.
_STRONG = {
    b"Queue": rb"Queue\b|QueueHandler",
    b"task_done": rb"task_done",
    b"_nowait": rb"_nowait",
    b".qsize": rb"\.qsize",
    b".empty()": rb"\.",
    b".full()": rb"\.",
    b"Condition(": rb"(?<!\w)Condition",
    b"Thread": rb"(?<!\w)Thread\s*[(),\n]|Thread as|ThreadPool",
    b"Process": rb"(?<!\w)Process\s*[()]|Process as|ProcessPool",
    b"Pool(": rb"(?<!\w)Pool",
}
# These are worth a look only in a file that is linked to one of the above by an import.
_WEAK = {
    b".get": rb"\.get(?:\(\s*(?:\)|(?:block|timeout)\s*=|True|False)|\s*[,)])",
    b".put": rb"\.put\b",
    b".join()": rb"\.",
}


@cache
def _searchers() -> list[tuple[int, BytesAhoCorasick, list[re.Pattern[bytes]]]]:
    return [
        (grade, BytesAhoCorasick(list(words)), [re.compile(pattern) for pattern in words.values()])
        for grade, words in ((HAS_CONCURRENCY, _STRONG), (USES_QUEUES, _WEAK))
    ]


def grade(content: bytes) -> int:
    # UTF-16 hides every word, so it is selected in order to be refused by name.
    if content[:2] in (b"\xff\xfe", b"\xfe\xff") or b"\0" in content[:4]:
        return HAS_CONCURRENCY
    for found, searcher, patterns in _searchers():
        if any(
            patterns[word].match(content, start)
            for word, start, _ in searcher.find_matches_as_indexes(content)
        ):
            return found
    return NOTHING
