"""What crosses between processes as a pickle, and what cannot."""

from __future__ import annotations

from typing import NamedTuple

from qlint.facts import classes
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import Event, Op, Risk
from qlint.model.locks import is_for_tasks
from qlint.model.queues import Queue, fact
from qlint.model.resolve import contents, resolve
from qlint.model.scopes import Scope
from qlint.model.values import (
    Atom,
    Const,
    Function,
    Obj,
    Partial,
    Suspended,
    Unknown,
    Values,
    external,
    is_for_processes,
    objects,
    type_name,
)

_UNPICKLABLE = {
    **dict.fromkeys(("lock", "condition", "event", "semaphore", "barrier"), "a lock"),
    "file": "an open file",
    "generator": "a generator",
    "thread": "a thread",
    "queue": "a queue",
    "connection": "a database connection",
    "local": "a thread-local object",
}


class Refusal(NamedTuple):
    what: str
    made: Event | None
    doubts: Doubts


def is_pickled(queue: Queue, put: Op) -> bool:
    """Whether the item is sure to go through `pickle`."""
    return all(other.type.crosses_processes for other in put.queues) and not _uses_dill(queue)


@fact
def _uses_dill(queue: Queue) -> bool:
    """The `multiprocess` fork pickles lambdas, locks and files as well."""
    return bool(queue.made and queue.made.place.frame.namespace.index.imports("multiprocess"))


def refusal(queue: Queue, values: Values, seen: set[object] | None = None) -> Refusal | None:
    """The first thing in `values` that pickle refuses."""
    seen = set() if seen is None else seen
    unseen = tuple(atom for atom in values if atom not in seen)
    found_here = queue.model.dangers.returned(unseen)
    seen.update(set(unseen).difference(found_here))
    for atom in found_here:
        made_at = atom.made.node if isinstance(atom, Obj) else atom
        if made_at in seen or classes.defines(atom, "__getstate__", "__reduce__", "__reduce_ex__"):
            continue
        seen.update((atom, made_at))
        if isinstance(atom, Obj) and _is_added_on_arrival(queue, atom):
            continue
        if what := _refused_as(atom):
            # Where it is one of several things that a value may be, a test may well keep it out.
            is_sure = all(map(_refused_as, (other for other in found_here if other != Const(None))))
            made = atom.made if isinstance(atom, Obj | Suspended) else None
            return Refusal(what, made, doubt(Doubt.RECORD, unless=is_sure))
        for held in _parts(atom):
            if found := refusal(queue, held, seen):
                return found
    return None


def _is_added_on_arrival(queue: Queue, made: Obj) -> bool:
    """What another process makes, or a method that is not seen to be called, is no part of an item."""
    actor = made.made.actor
    maker = actor.origin if actor.origin.is_assumed else actor.process
    return maker is not None and not any(maker in put.actor.ancestry() for put in queue.puts)


def _refused_as(atom: Atom) -> str | None:
    if isinstance(atom, Function):
        if atom.node.name == "<lambda>":
            return "a lambda"
        return None if isinstance(atom.parent, Scope) else "a local function"
    if isinstance(atom, Unknown):
        is_exc_info = isinstance(atom.origin, Risk) and external("sys.exc_info") in atom.origin.callee
        return "a traceback" if is_exc_info or atom.key == "__traceback__" else None
    if isinstance(atom, Suspended):
        return "a generator" if atom.is_generator else "a coroutine"
    if not isinstance(atom, Obj):
        return None
    if atom.kind in _UNPICKLABLE and not _is_managed(atom) and not is_for_tasks(atom):
        return _UNPICKLABLE[atom.kind]
    return "an instance of a local class" if atom.cls and not isinstance(atom.cls.parent, Scope) else None


def _parts(atom: Atom) -> list[Values]:
    if isinstance(atom, Partial):
        return [tuple(atom.arguments.atoms()), atom.callee]
    if isinstance(atom, Obj) and not _is_managed(atom) and not is_for_tasks(atom):
        return [held for key, held in atom.fields.items() if key != "<factory>"]
    return []


def _is_managed(made: Obj) -> bool:
    """A manager's object travels as a proxy."""
    return ".Manager." in type_name(made)


def process_queues_in_task(submit: Op) -> list[Obj]:
    """The process queues that are pickled along with a task for a pool of processes."""
    if not any(map(is_for_processes, objects(submit.targets))):
        return []
    queues = objects(_taken_along(submit.arguments.atoms()), "queue")
    return [made for made in queues if made.queue_type and made.queue_type.family == "process"]


def _taken_along(values: list[Atom]) -> list[Atom]:
    """What pickling these values takes along, short of objects that choose their own state."""
    found = list(dict.fromkeys(resolve(tuple(values), items=False)))
    seen = set(found)
    for atom in found:
        if not classes.defines(atom, "__getstate__", "__reduce__"):
            new = [held for held in resolve(tuple(contents([atom], 1)), items=False) if held not in seen]
            seen.update(new)
            found += new
    return found
