"""Which workers a call waits for."""

from __future__ import annotations

from qlint.model.events import Actor, Op
from qlint.model.resolve import resolve
from qlint.model.values import ELEMENT, GROUPS, KEEPS_ERRORS, RACED, Obj, Values, objects

_WAITS = ("join", "result", "exception", "get", "wait", "shutdown")


def waits_for_workers(op: Op) -> bool:
    """Whether it does so if it is called on a worker, or on a pool or group of them."""
    if op.method == "shutdown":
        return not any(getattr(atom, "value", True) is False for atom in op.arguments.get(0, "wait"))
    return op.method in _WAITS


def passes_errors_on(wait: Op) -> bool:
    return not any(group.stored(KEEPS_ERRORS) for group in objects(wait.targets, "group"))


def raced_by(op: Op) -> Values:
    """The tasks of an `asyncio.wait()` that may leave some of them running."""
    groups = objects(op.targets, "group") if op.method == "result" else ()
    return resolve(tuple(atom for group in groups for atom in group.stored(RACED)), items=False)


def handles_behind(targets: Values) -> list[Obj]:
    """These, and the members of the pools and groups among them."""
    handles = objects(targets)
    for handle in handles:
        if handle.kind in GROUPS:
            handles += [held for held in objects(resolve(handle.stored(ELEMENT))) if held not in handles]
    return handles


def actors_behind(targets: Values) -> list[Actor]:
    return list(dict.fromkeys(handle.actor for handle in handles_behind(targets) if handle.actor))
