"""Finds the other modules that have a say in a file's findings."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from qlint.interpret.entries import is_script
from qlint.model.reading.relevance import relevance

if TYPE_CHECKING:
    from qlint.analysis.session import Session

MAX_USERS = 4
MAX_DISTANCE = 3
MAX_PASSING_BYTES = 16_000
_MAX_BRANCHING = 8
_RUNS_SOMETHING = re.compile(rb"\n(?:if __name__|for |with |while |assert |try:|[\w.]+\()")

# Each module, with the names in it that lead to the file's queues.
Members = dict[str, frozenset[str]]
Imports = dict[str, set[str]]


def of(session: Session, path: str, loose_ends: frozenset[str]) -> tuple[Members, Imports]:
    """The modules that touch one of `loose_ends`, and the programs that run this file's hot code."""
    members: Members = {}
    imports: Imports = {}
    for route in _routes(session, [path], _exports(session, path, None), loose_ends):
        if len(members.keys() | {user for user, _ in route}) <= MAX_USERS:
            for (user, names), source in zip(route, (path, *(user for user, _ in route)), strict=False):
                members[user] = members.get(user, frozenset()) | names
                imports.setdefault(user, set()).add(source)
    return members, imports


def _exports(session: Session, path: str, imported: frozenset[str] | None) -> frozenset[str]:
    module = session.module(path)
    names = relevance(module, imported).names if module else {}
    return frozenset(name for name, distance in names.items() if distance < MAX_DISTANCE)


def _routes(
    session: Session, trail: list[str], names: frozenset[str], loose_ends: frozenset[str]
) -> list[list[tuple[str, frozenset[str]]]]:
    """Chains of importers, from the nearest to one that matters."""
    found = []
    for user in [user for user in session.importers(trail[-1], names) if user not in trail][:_MAX_BRANCHING]:
        step = (user, names)
        touches = session.has_queues(user) and session.uses_any(user, loose_ends)
        if touches and not _is_small(session, user):
            # Only its uses of the queues are followed, and not all that it does with the file.
            found.append([(user, frozenset(name.lstrip(".") for name in loose_ends) | _classes(names))])
        elif touches or (_is_small(session, user) and is_program(session, user, names)):
            found.append([step])
        if (
            len(trail) < MAX_DISTANCE
            and _is_small(session, user)
            and _may_lead_on(session, user, trail, loose_ends)
        ):
            onward = _exports(session, user, names)
            found += ([step, *rest] for rest in _routes(session, [*trail, user], onward, loose_ends))
    return sorted(found, key=len)


def _classes(names: frozenset[str]) -> set[str]:
    return {name for name in names if name.lstrip("_")[:1].isupper()}


def _is_small(session: Session, path: str) -> bool:
    """A large module is followed only where it touches the queues itself."""
    summary = session.files.summary(path)
    return summary is not None and summary.size <= MAX_PASSING_BYTES


def _may_lead_on(session: Session, path: str, trail: list[str], loose_ends: frozenset[str]) -> bool:
    """A quick look ahead, which spares outlining every module that imports a popular one."""
    if path.endswith("__init__.py"):
        return True
    users = [user for user in session.index.importers(path) if user not in trail][:_MAX_BRANCHING]
    return any(
        _RUNS_SOMETHING.search(session.files.content(user))
        or (session.has_queues(user) and session.uses_any(user, loose_ends))
        for user in users
    )


def is_program(session: Session, path: str, names: frozenset[str]) -> bool:
    module = session.module(path) if _RUNS_SOMETHING.search(session.files.content(path)) else None
    return module is not None and is_script(module, relevance(module, names))
