"""Remembers what each call did, so that it is walked again only where that can show something new."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from qlint.interpret import relevance
from qlint.interpret.run import Effect, Run, Walk
from qlint.model.events import Actor
from qlint.model.gaps import Cause
from qlint.model.values import Arguments, Const, Function, Obj, Values, objects
from qlint.slicing import seeds
from qlint.syntax.nodes import Node


def key_of(run: Run, function: Function, arguments: Arguments) -> object:
    """What a walk depends on. Where no script runs it, one instance of a class is like another."""
    is_scripted = _is_scripted(run)
    telling = (
        atom.cls if isinstance(atom, Obj) and atom.kind == "instance" and not is_scripted else atom
        for atom in arguments.atoms()
        if (isinstance(atom, Const) and isinstance(atom.value, bool | None)) or relevance.holds_any(run, atom)
    )
    return function, run.locks, is_scripted, *telling


def recall(run: Run, key: object, function: Function, arguments: Arguments, node: Node) -> Values | None:
    """What the same call returned that matters, unless it has to be walked again."""
    walk, actor = run.walks.get(key), run.place.actor
    if walk is None or walk.effects & (Effect.MAKES | Effect.USES):
        return None
    if _is_scripted(run):
        if walk.effects & ~Effect.LOCKS or (walk.effects and walk.actor is not actor):
            return None
    elif (
        (walk.effects & Effect.STARTS and walk.actor is actor)
        or (walk.effects & Effect.SIGNALS and _uses_queues(run))
        or (walk.effects & Effect.LOCKS and actor.uses_queues and walk.actor is not actor)
    ) and _takes_part(run, function):
        return None
    if walk.effects & Effect.PUTS:
        if _takes_part(run, function):
            return None
        run.skip(Cause.REPEAT, function, node)
    run.effects |= walk.effects
    # What it returned of one instance says nothing of another.
    is_same = walk.receiver == arguments.get(0)
    held = tuple(atom for atom in walk.returned if relevance.holds_any(run, atom))
    return held if not held or (is_same and len(objects(held)) == len(held)) else None


def is_missed(run: Run, function: Function, callers: set[Actor]) -> bool:
    """Whether it matters that these did not enter a function of the slice."""
    if not function.parent.namespace.is_packaged:
        return True
    return any(actor.uses_queues for actor in callers) and _takes_part(run, function)


def _is_scripted(run: Run) -> bool:
    """Outside a package all the callers are there to see, and each call counts."""
    return not run.frame.namespace.is_packaged


def _takes_part(run: Run, function: Function) -> bool:
    index = function.parent.namespace.index
    return function.node not in index.owners or run.slice.takes_part(index, function.node)


def _uses_queues(run: Run) -> bool:
    """Whether the current actor's flags and waits may have to be put in order with its use of a queue."""
    return run.place.actor.uses_queues or any(
        frame.function and frame.namespace.index.seeds(frame.function.node) & (seeds.QUEUE | seeds.QUEUE_CALL)
        for frame in run.frame.stack()
    )


@contextmanager
def walking(run: Run, key: object, receiver: Values) -> Iterator[Walk]:
    outer, run.effects, walk = run.effects, 0, Walk(run.place.actor, receiver)
    yield walk
    if not run.is_rehearsing:
        earlier = run.walks.get(key)
        walk.effects = run.effects | (earlier.effects if earlier else 0)
        run.walks[key] = walk
    run.effects |= outer
