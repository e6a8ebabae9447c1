"""What annotations say, and the instances that stand for those which unread code makes."""

from __future__ import annotations

from collections.abc import Iterator

from qlint import library
from qlint.interpret import names, relevance
from qlint.interpret.run import Run
from qlint.model.events import Actor
from qlint.model.resolve import resolve
from qlint.model.scopes import Class, Frame, Scope
from qlint.model.values import (
    ANY_ARGUMENTS,
    Atom,
    External,
    Obj,
    Unknown,
    Values,
)
from qlint.syntax import nodes as n


def declare(run: Run, values: Values, annotation: n.Types, node: n.Node) -> None:
    """Believe an annotation that says an unknown value is a queue."""
    unknowns = [atom for atom in values if isinstance(atom, Unknown)]
    if unknowns:
        kinds = [atom.name for atom in _classes(run, annotation, node) if isinstance(atom, External)]
        found = {library.QUEUE_TYPES[kind] for kind in kinds if kind in library.QUEUE_TYPES}
        for atom in unknowns if len(found) == 1 else ():
            (atom.declared,) = found


def _classes(run: Run, annotation: n.Types, node: n.Node) -> Iterator[Atom]:
    index = run.frame.namespace.index
    for first, *rest in annotation:
        if index.is_seed(f".{rest[-1]}" if rest else first) or run.slice.leads_in(index, first, *rest):
            values = names.settle(run, names.read(run, first))
            for name in rest:
                values = run.attribute(values, name, node)
            yield from resolve(values, imports=False)


def example(run: Run, cls: Class) -> Obj | None:
    """An instance made by unread code."""
    if cls not in run.examples:
        actor = Actor("caller", None)
        run.actors.append(actor)
        with run.acting(actor, Frame(cls.namespace, cls.namespace, 0), cls.node):
            run.call((cls,), ANY_ARGUMENTS, cls.node.code.title or cls.node)
    return run.examples.get(cls)


def example_for(run: Run, annotation: n.Types, node: n.Node) -> Obj | None:
    """An instance for a parameter that is annotated with one of the program's classes."""
    for cls in () if run.is_rehearsing else _classes(run, annotation, node):
        is_own = isinstance(cls, Class) and isinstance(cls.parent, Scope) and cls.namespace.is_member
        if is_own and isinstance(cls, Class) and relevance.is_class_in_slice(run, cls):
            return example(run, cls)
    return None
