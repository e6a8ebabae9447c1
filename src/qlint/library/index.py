"""Finds the row for a name among all the tables."""

from __future__ import annotations

import os
import re
import sys
from functools import cache
from importlib import import_module

from qlint.library import tables
from qlint.library.rows import Library, Limits, Makes, QueueType, Row, SameAs, Shared
from qlint.library.tables import standard

STANDARD = standard.LIBRARY
LIBRARIES: tuple[Library, ...] = tuple(
    import_module(f"{tables.__name__}.{file.removesuffix('.py')}").LIBRARY
    for file in sorted(os.listdir(tables.__path__[0]))
    if file.endswith(".py") and file[0] != "_"
)
BY_PACKAGE = {package: library for library in LIBRARIES for package in library.packages}
ROWS: dict[str, Row] = {name: row for library in LIBRARIES for name, row in library.rows.items()}
QUEUE_TYPES = {name: row for name, row in ROWS.items() if isinstance(row, QueueType)}
QUEUE_KINDS = (*QUEUE_TYPES.values(), *(view for kind in QUEUE_TYPES.values() for _, view in kind.views))
UNKNOWN_QUEUE = QueueType("queue", "unknown")
# What calling each of these makes.
KINDS = {
    **dict.fromkeys(QUEUE_TYPES, "queue"),
    **{name: row.kind for name, row in ROWS.items() if isinstance(row, Makes)},
    **{name: "deadline" for name, row in ROWS.items() if isinstance(row, Limits)},
}
SHARED_ATTRIBUTES: dict[str, set[str]] = {}  # each one, with the classes that have it
for _name in (name for name, row in ROWS.items() if isinstance(row, Shared)):
    SHARED_ATTRIBUTES.setdefault(_name.split(".")[-1], set()).add(_name.split(".")[-2])
MODULES = frozenset(STANDARD.packages)  # never taken for a project's own

# Other roads to the standard library's names.
_ALIASES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"^builtins\.", ""),
        (r"^(?:.*\b(?:six|future)\.moves\.queue|Queue|_queue)\b", "queue"),
        (r"^(?:torch\.multiprocessing(?=\.)|billiard|multiprocess)\b", "multiprocessing"),
        (r"^multiprocessing\.dummy\.(?:Joinable)?Queue$", "queue.Queue"),
        (r"^multiprocessing\.dummy\.Process$", "threading.Thread"),
        (r"^multiprocessing\.dummy\.Pool$", "multiprocessing.ThreadPool"),
        (r"^multiprocessing\.queues\.(Empty|Full)$", r"queue.\1"),
        (r"^multiprocessing\.(?:queues|context|managers|pool|process|synchronize)\.", "multiprocessing."),
        (r"^asyncio\.(?:queues|tasks|locks|exceptions)\.", "asyncio."),
        (r"^concurrent\.futures\.(?:thread|process)\.", "concurrent.futures."),
        (r"^(?:asyncio|concurrent\.futures)\.TimeoutError$", "TimeoutError"),
        (r"^typing_extensions\b", "typing"),
    )
]


@cache
def canonical(name: str) -> str:
    if (row := ROWS.get(name)) is not None:
        return row.name if isinstance(row, SameAs) else name
    for pattern, replacement in _ALIASES:
        name = pattern.sub(replacement, name)
    return name


def is_third_party(name: str) -> bool:
    return "." in name and name.partition(".")[0] not in sys.stdlib_module_names


def owner_of(name: str) -> Library | None:
    return BY_PACKAGE.get(name.partition(".")[0])
