"""Remembers what each call did, so that it is walked again only where that can show something new."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from qlint.interpret import frames, relevance
from qlint.interpret.run import Effect, Run, Walk
from qlint.model.events import Actor, Risk
from qlint.model.gaps import Cause
from qlint.model.resolve import contents
from qlint.model.values import (
    CONTAINERS,
    Arguments,
    Atom,
    Const,
    Derived,
    Function,
    Obj,
    Partial,
    Suspended,
    Unknown,
    Values,
    objects,
)
from qlint.slicing import seeds
from qlint.syntax.nodes import Item, Node

_ARITHMETIC = frozenset("+-*/%")


def key_of(run: Run, function: Function, arguments: Arguments) -> object:
    """What a walk depends on."""
    telling = [
        atom
        for atom in arguments.atoms()
        if (
            isinstance(atom.value, bool | None) if isinstance(atom, Const) else relevance.holds_any(run, atom)
        )
    ]
    if _is_scripted(run):
        return function, run.locks, True, *telling
    locks = frozenset(_sorts(run, run.locks))
    return function, locks, False, *dict.fromkeys(_sorts(run, telling))


def _sorts(run: Run, atoms: Iterable[Atom]) -> Iterator[object]:
    """Where no script runs them, things that the same code makes are alike. Each queue is its own."""
    for atom in atoms:
        if isinstance(atom, Partial | Suspended):
            code = atom.callee if isinstance(atom, Partial) else (atom.function,)
            yield from (getattr(callee, "node", callee) for callee in code)
            yield from (made.cls or made for made in objects(atom.arguments.atoms()) if _tells(run, made))
        elif not isinstance(atom, Obj) or atom.kind == "queue":
            yield atom
        elif atom.kind in CONTAINERS and not atom.cls:
            held = contents([atom], 2)
            yield from _sorts(run, [each for each in held if _tells(run, each)])
        else:
            yield atom.cls or atom.made.node


def _tells(run: Run, atom: Atom) -> bool:
    is_container = isinstance(atom, Obj) and atom.kind in CONTAINERS and not atom.cls
    return not is_container and relevance.holds_any(run, atom)


def recall(run: Run, key: object, function: Function, arguments: Arguments, node: Node) -> Values | None:
    """What the same call returned that matters, unless it has to be walked again."""
    walk = run.walks.get(key)
    if walk is None or _shows_more(run, walk, function) or relevance.may_refuse(run, function, arguments):
        return None
    result = _result(run, walk, arguments, node)
    if result is None:
        return None
    if walk.effects & (Effect.PUTS | Effect.USES):
        run.skip(Cause.REPEAT, function, node)
    run.effects |= walk.effects
    return result


def _result(run: Run, walk: Walk, arguments: Arguments, node: Node) -> Values | None:
    """What it returned of one instance says nothing of another."""
    is_same, is_packaged = walk.receiver == arguments.get(0), not _is_scripted(run)
    if is_packaged and is_same and len(arguments.atoms()) == 1 and all(map(_is_kept, walk.returned)):
        return walk.returned if len(walk.returned) == 1 else tuple(walk.returned)
    is_opaque = is_packaged and all(map(_is_unread, walk.returned))
    if not is_opaque and relevance.needs_result(run, run.keyword_before(node)):
        return None
    held = tuple(atom for atom in walk.returned if relevance.holds_any(run, atom))
    return held if not held or (is_same and len(objects(held)) == len(held)) else None


def _is_kept(atom: Atom) -> bool:
    """Whether it is an attribute's value, which a getter gives each time."""
    return bool(atom.home) if isinstance(atom, Obj) else isinstance(getattr(atom, "parent", None), Obj)


def _shows_more(run: Run, walk: Walk, function: Function) -> bool:
    actor, effects = run.place.actor, walk.effects
    is_new = actor not in walk.actors
    if _is_scripted(run):
        return bool(effects & ~Effect.LOCKS or (effects and is_new))
    if effects & Effect.MAKES or (effects & Effect.USES and is_new):
        return True
    if effects & Effect.FAILS and is_new:
        return True  # whoever fails the open requests leaves nobody waiting
    if effects & Effect.LOCKS and function.parent.namespace.index.half_of_a_loan(function.node):
        return True
    return bool(
        effects & (Effect.PUTS | Effect.USES)
        or (effects & Effect.STARTS and not is_new)
        or (effects & Effect.SIGNALS and (_uses_queues(run) or all(a.uses_queues for a in walk.actors)))
        or (effects & Effect.LOCKS and actor.uses_queues and is_new)
    ) and _takes_part(run, function)


def _is_unread(atom: Atom) -> bool:
    """Whether it is made of what unread calls return, which walking again tells no more about."""
    if isinstance(atom, Derived):
        return atom.operator in _ARITHMETIC and any(all(map(_is_unread, each)) for each in atom.operands)
    return isinstance(atom, Unknown) and isinstance(getattr(atom.root, "origin", None), Risk)


def note_new_flag(run: Run, word: str) -> None:
    """What passed for a plain store when it was walked turns out to be a signal."""
    for walk in run.walks.values():
        function = walk.function
        uses = function.parent.namespace.module.uses(function.node)
        if walk.effects & Effect.STORES and word in uses.names and word in uses.writes:
            walk.effects |= Effect.SIGNALS


def missed(run: Run) -> list[Item]:
    """The functions that joined the slice after an actor to whom they matter had passed over them."""
    return [
        function.node
        for function, callers in run.passed_over.items()
        if not function.parent.namespace.is_packaged
        or (any(map(_may_end_a_queues_use, callers)) and _takes_part(run, function))
        if relevance.is_in_slice(run, function)
    ]


def _may_end_a_queues_use(actor: Actor) -> bool:
    return actor.uses_queues or actor.called_on == "exit"


def _is_scripted(run: Run) -> bool:
    """Outside a package all the callers are there to see, and each call counts."""
    return not run.frame.namespace.is_packaged


def _takes_part(run: Run, function: Function) -> bool:
    index = function.parent.namespace.index
    return function.node not in index.owners or run.slice.takes_part(index, function.node)


def _uses_queues(run: Run) -> bool:
    """Whether the current actor's flags and waits may have to be put in order with its use of a queue."""
    return _may_end_a_queues_use(run.place.actor) or any(
        frame.function and frame.namespace.index.seeds(frame.function.node) & (seeds.QUEUE | seeds.QUEUE_CALL)
        for frame in run.frame.stack()
    )


def walk(run: Run, key: object, function: Function, arguments: Arguments, node: Node) -> Values:
    """Enter a function, and remember what it does."""
    outer, run.effects = run.effects, 0
    returned = frames.enter(run, function, arguments, node)
    if not run.is_rehearsing:
        known = run.walks.setdefault(key, Walk(function))
        known.actors.add(run.place.actor)
        known.effects |= run.effects
        known.receiver, known.returned = arguments.get(0), returned
    run.effects |= outer
    return returned
