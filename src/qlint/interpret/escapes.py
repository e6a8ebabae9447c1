"""Marks the values that leave the code being read."""

from __future__ import annotations

from collections.abc import Iterable

from qlint import library
from qlint.interpret.run import Run
from qlint.model.events import Op
from qlint.model.gaps import Cause, Gap
from qlint.model.resolve import contents
from qlint.model.scopes import Class
from qlint.model.values import (
    CONTAINERS,
    Atom,
    External,
    Function,
    Holder,
    Obj,
    Partial,
    Unknown,
    Values,
    objects,
)
from qlint.syntax.nodes import Chunk

_WRAPPERS = ("zip", "enumerate")


def hand_on(values: Iterable[Atom]) -> None:
    for atom in values:
        if isinstance(atom, Unknown) and isinstance(atom.origin, Op):
            atom.origin.is_handed_on = True


def drop(values: Iterable[Atom]) -> None:
    """What seemed to be handed on goes to nobody after all."""
    for atom in values:
        if isinstance(atom, Unknown) and isinstance(atom.origin, Op) and not atom.origin.is_detached:
            atom.origin.is_handed_on = False


def let_out(run: Run, values: Iterable[Atom]) -> None:
    """Note that unread code gets hold of these values, and of what a container of them holds."""
    reached, opened = _with_contents(list(values)), set[Atom]()
    for atom in reached:
        if isinstance(atom, Holder) and run.may_change(atom):
            atom.escaped = True
            if isinstance(atom, Obj) and atom.kind == "variable":
                publish(run, atom.arguments.atoms())
            elif isinstance(atom, Obj) and atom.kind == "listener":
                reached += atom.arguments.get(0, "queue")
            elif isinstance(atom, Obj) and atom.kind in _WRAPPERS and atom not in opened:
                opened.add(atom)
                reached += _with_contents(atom.arguments.atoms())
            elif isinstance(atom, Obj) and atom.kind in ("thread", "process") and not atom.actor:
                given = _with_contents(atom.arguments.atoms())
                publish(run, (getattr(each, "parent", None) or each for each in given))
            elif isinstance(atom, Class):
                publish(run, _class_attributes(run, atom))
            elif isinstance(atom, Unknown) and atom.key == "cancel" and isinstance(atom.parent, Obj):
                reached.append(atom.parent)
        elif isinstance(atom, Partial) and atom not in opened:
            opened.add(atom)
            if not any(isinstance(callee, Function) for callee in atom.callee):
                reached += _with_contents(atom.arguments.atoms())


def _with_contents(atoms: list[Atom]) -> list[Atom]:
    containers = objects(atoms, *CONTAINERS, "state")
    if not containers:
        return atoms
    found = dict.fromkeys(contents(containers, 2))
    nested = objects(found, *CONTAINERS)
    for container in nested:
        new = [held for held in contents([container], 1) if held not in found]
        found.update(dict.fromkeys(new))
        nested += objects(new, *CONTAINERS)
    return [*atoms, *found]


def publish_fields(run: Run) -> None:
    """Once all is stored: unread code can follow the public fields of an instance that it has or extends."""
    reached = [made for made in run.instances if made.escaped or _has_unread_base(made)]
    seen = set(reached)
    for made in reached:
        held = _public_fields(made)
        held += contents(objects(held, *CONTAINERS), 1)
        publish(run, held)
        new = {inner: None for inner in objects(held) if inner.cls and inner not in seen}
        seen.update(new)
        reached += new


def _class_attributes(run: Run, cls: Class) -> list[Atom]:
    chunks = (
        item for item in cls.items if isinstance(item, Chunk) and run.slice.has(cls.namespace.index, item)
    )
    return [atom for chunk in chunks for name in sorted(chunk.code.assigned) for atom in cls.stored(name)]


def _has_unread_base(made: Obj) -> bool:
    return made.cls is not None and any(map(library.is_third_party, made.cls.foreign_bases))


def _public_fields(holder: Holder) -> list[Atom]:
    public = (key for key in holder.fields if str(key).isidentifier() and not str(key).startswith("_"))
    return [atom for key in public for atom in holder.fields[key]]


def publish_module(run: Run) -> None:
    """The current module's names have been asked for as a whole."""
    module = run.frame.namespace.module
    publish(run, (queue for queue in run.queues if queue.made.module is module))


def show_to(run: Run, owners: Values, operands: Values) -> None:
    """An unread object's own `==`, `in` or `[]` is given the other operand."""
    if objects(operands, "queue") and any(isinstance(atom, External | Unknown) for atom in owners):
        publish(run, operands)


def publish(run: Run, values: Iterable[Atom]) -> None:
    """Note that unread code can reach the queues among these by name."""
    for queue in filter(run.may_change, objects(values, "queue")):
        if Gap(Cause.PUBLIC) not in queue.gaps:
            queue.gaps += (Gap(Cause.PUBLIC),)
