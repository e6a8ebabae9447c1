"""Decides which calls to look into. Entering one means parsing it, which is most of the cost of a run."""

from __future__ import annotations

import re
from collections.abc import Iterable

from qlint import library
from qlint.interpret.run import Run
from qlint.model.reading.queue_uses import touches_queues
from qlint.model.reading.relevance import relevance
from qlint.model.reading.text import SPAWNS, UPDATES, line_count, text_of, words
from qlint.model.resolve import contents
from qlint.model.scopes import Class, Namespace, Scope
from qlint.model.values import (
    CONTAINERS,
    GROUPS,
    HANDLES,
    Arguments,
    Atom,
    Const,
    Function,
    Obj,
    Partial,
    Suspended,
    Unknown,
    objects,
)

_TRACKED = HANDLES | GROUPS | {"queue", "condition"}
_RETURNS_QUEUE = re.compile(r"Queue\b[^$]*return |return [^\n]*Queue")
_TAKES_LOCK = re.compile(r"with [\w.]+:|\.acquire\(")
_SHORT = 4
_SHORT_CONSTRUCTOR = 12
_FEW_WORDS = 30
_MEDIUM = 40
_MAX_DEPTH = 12
# How often one function is entered for the same objects, if it touches a queue itself and if it does not.
_MAX_DIRECT, _MAX_INDIRECT = 24, 3
_MAX_FROM_OUTSIDE = 6
_MAX_DEEP = 32  # in the whole program, from more than one call down
_MAX_COLD = 12  # and in the whole program, if it has nothing to do with any


def distance(run: Run, function: Function) -> int | None:
    """How far a function is from touching a queue, or None if it is cold."""
    namespace = function.parent.namespace
    if not _is_outlined(function):
        if touches_queues(namespace.module, function.node):
            return 0
        return 1 if _names_something_hot(run, function) else None
    return run.distance(namespace, function.node) if is_involved(run, namespace) else None


def is_involved(run: Run, namespace: Namespace) -> bool:
    """Whether a module's queues can be those of the file being linted."""
    if namespace.is_involved is None and not namespace.is_active:
        names = relevance(namespace.module).queue_names if run.sources.is_selected(namespace.path) else ()
        focus = text_of(run.namespaces[run.focus].module)
        is_small = (
            run.sources.is_selected(namespace.path) and focus.is_small and text_of(namespace.module).is_small
        )
        namespace.is_involved = is_small or any(map(focus.has_word, names))
    return namespace.is_active or bool(namespace.is_involved)


def is_hot(run: Run, function: Function) -> bool:
    return distance(run, function) is not None


def _is_outlined(defined: Function | Class) -> bool:
    parent = defined.parent
    if not isinstance(parent, Scope) or defined.node not in parent.executed:
        return False
    return not isinstance(parent, Class) or _is_outlined(parent)


def _names_something_hot(run: Run, function: Function) -> bool:
    frame = function.parent
    found = words(frame.namespace.module, function.node)
    if not found.isdisjoint(run.relevance(frame.namespace).names):
        return True
    captured = [atom for name in found for atom in frame.fields.get(name, ()) if atom is not function]
    return any(
        touches_queues(frame.namespace.module, atom.node) if isinstance(atom, Function) else _is_tracked(atom)
        for atom in captured
    )


def is_hot_class(run: Run, cls: Class) -> bool:
    return any(library.KINDS.get(base) == "queue" for base in cls.foreign_bases) or any(
        run.distance(known.namespace, known.node) is not None
        or (not _is_outlined(known) and touches_queues(known.module, known.node))
        for known in cls.lineage
        if is_involved(run, known.namespace)
    )


def _is_tracked(atom: Atom) -> bool:
    if isinstance(atom, Unknown):
        is_method = atom.key in library.QUEUE_METHODS and atom.parent is not None and _is_tracked(atom.parent)
        return atom.used_as_queue or atom.declared is not None or is_method
    return isinstance(atom, Obj) and atom.kind in _TRACKED


def matters(run: Run, atom: Atom) -> bool:
    """Whether this is a queue or worker, or code that touches one."""
    if isinstance(atom, Function):
        return is_hot(run, atom)
    if isinstance(atom, Suspended):
        return is_hot(run, atom.function) or _receives_something(run, atom.function, atom.arguments)
    if isinstance(atom, Partial):
        rest = [held for held in atom.arguments.atoms() if not isinstance(held, Obj) or not held.cls]
        return any(matters(run, part) for part in (*atom.callee, *rest))
    return is_hot_class(run, atom) if isinstance(atom, Class) else _is_tracked(atom)


def carries(run: Run, atoms: Iterable[Atom]) -> bool:
    """Whether any of these values matters, or holds something that does."""
    given = list(atoms)
    return any(matters(run, atom) for atom in given) or any(map(_is_tracked, contents(objects(given), 2)))


def is_worth_entering(run: Run, function: Function, arguments: Arguments, is_used: bool = True) -> bool:
    """`is_used` says whether anything looks at the result."""
    frame, node, namespace = run.frame, function.node, function.parent.namespace
    if run.is_scratch:
        is_constructor = node.name == "__init__" and frame.depth < 3
        return node.name == "<lambda>" or (is_constructor and line_count(namespace.module, node) <= _MEDIUM)
    if (is_hot(run, function) and not _is_detour(run, function)) or (is_used and _is_factory(function)):
        return True
    if _receives_something(run, function, arguments):
        passed = arguments.atoms()[isinstance(function.parent, Class) :]
        if frame.namespace.is_active and any(map(_is_queue, contents(passed, 1))):
            namespace.is_involved = True
        return True
    is_near = namespace.is_active or namespace is frame.namespace
    return (
        is_near
        and frame.cold_depth < 2
        and line_count(namespace.module, node) <= _cold_limit(run, function, is_used)
    )


def _is_detour(run: Run, function: Function) -> bool:
    """Whether it only leads, by a long way round, to code that callers out of sight reach directly anyway."""
    namespace = function.parent.namespace
    if not run.place.actor.is_outside or not run.frame.depth or not _is_outlined(function):
        return False
    is_setting_up = any(
        frame.function and frame.function.node.name == "__init__" for frame in run.frame.stack()
    )
    is_far = not is_setting_up and not text_of(namespace.module).is_small and bool(distance(run, function))
    return is_far and not run.relevance(namespace).adds_context(function.node)


def _cold_limit(run: Run, function: Function, is_used: bool) -> int:
    """How many lines a function may have and still be entered, though nothing in it looks like a queue."""
    actor, node, module = run.place.actor, function.node, function.parent.namespace.module
    if actor.kind in ("thread", "task") and any(loop.is_for for loop in actor.loops):
        # Where several run the same code, its writes can collide.
        return _MEDIUM if UPDATES.search(module.code, node.start, node.end) else _SHORT_CONSTRUCTOR
    if actor.is_spawned and _TAKES_LOCK.search(module.code, node.start, node.end):
        return _SHORT_CONSTRUCTOR
    caller = run.frame.function
    if caller and distance(run, caller) and not text_of(module).is_small:
        return 0
    return _SHORT_CONSTRUCTOR if node.name == "__init__" else _SHORT if is_used or run.log_handlers else 0


def _is_factory(function: Function) -> bool:
    module, node = function.parent.namespace.module, function.node
    return line_count(module, node) <= _SHORT_CONSTRUCTOR and bool(
        _RETURNS_QUEUE.search(module.code, node.start, node.end)
    )


def _is_queue(atom: Atom) -> bool:
    return _is_tracked(atom) and (not isinstance(atom, Obj) or atom.kind == "queue")


def _receives_something(run: Run, function: Function, arguments: Arguments) -> bool:
    module, node = function.parent.namespace.module, function.node
    for index, atom in enumerate(arguments.atoms()):
        if isinstance(atom, Obj) and atom.cls and (index == 0 or not _is_tracked(atom)):
            is_self = index == 0 and isinstance(function.parent, Class)
            if is_self and node.name == "__init__" and (_is_tracked(atom) or is_hot_class(run, atom.cls)):
                return function.parent.namespace.is_active or line_count(module, node) <= _SHORT_CONSTRUCTOR
            if (not is_self and _is_tracked(atom)) or _uses(run, atom, words(module, node), is_self):
                return True
        elif isinstance(atom, Function | Partial | Class | Suspended):
            # A callable is followed into code that can start it. Other code keeps it as a callback.
            is_starter = (
                SPAWNS.search(module.code, node.start, node.end)
                or line_count(module, node) <= _SHORT_CONSTRUCTOR
            )
            if is_starter and run.frame.cold_depth < 3 and matters(run, atom):
                return True
        elif _is_tracked(atom) or any(map(_is_tracked, contents(objects([atom], *CONTAINERS), 2))):
            return True
    return False


def _uses(run: Run, holder: Obj, found: frozenset[str], is_self: bool) -> bool:
    """Whether code with these words reaches for a queue or a hot method of `holder`."""
    held = [key for key, values in holder.fields.items() if objects(values, "queue")]
    for key in found.intersection(holder.fields) if len(found) < _FEW_WORDS else ():
        if any(made.was_put or made.kind in HANDLES for made in objects(contents(holder.fields[key], 1))):
            return True
    if (
        holder.kind in HANDLES
        and len(found) < _FEW_WORDS
        and not found.isdisjoint(("join", "start", "set", "False"))
    ):
        return True
    hooks = [key for key, values in holder.fields.items() if key in found and isinstance(values[-1], Partial)]
    if any(matters(run, holder.fields[key][-1]) for key in hooks):
        return True
    if not found.isdisjoint(held) or (held and not is_self and "__init__" in found):
        return True
    for cls in holder.cls.lineage if holder.cls else ():
        if cls.namespace.is_active:
            named = (item for item in cls.items if item.name in found and item.name != "__init__")
            if any(run.distance(cls.namespace, item) == 0 for item in named):
                return True
    return False


def is_worth_iterating(run: Run, generator: Suspended) -> bool:
    function = generator.function
    is_short = line_count(function.parent.namespace.module, function.node) <= _SHORT_CONSTRUCTOR
    is_wanted = (is_short and run.frame.cold_depth < 1) or matters(run, generator)
    return is_wanted and can_enter(run, function, generator.arguments)


def can_enter(run: Run, function: Function, arguments: Arguments) -> bool:
    """Recursion and sheer repetition both end here."""
    receiver, frame = arguments.get(0), run.frame
    inside = [outer for outer in frame.stack() if outer.function and outer.function.node is function.node]
    if frame.depth >= _MAX_DEPTH or len(inside) > 1 or any(outer.receiver == receiver for outer in inside):
        return False
    if frame.depth == 0 and run.place.actor.kind != "main":
        return True
    actor, steps = run.place.actor, distance(run, function)
    telling = [atom for atom in arguments.atoms() if atom == Const(None) or _is_queue(atom)]
    key: tuple[object, ...]
    if steps is None and not any(map(_is_queue, telling)):
        key, allowance = (function.node, run.is_scratch), _MAX_COLD
    else:
        # Callers out of sight all look alike, so they share one allowance.
        is_new = function.node.name == "__init__" and frame.depth > 1
        owners = [made.cls if is_new else made for made in objects(receiver) if made.cls]
        key = (
            None if actor.origin.is_outside and not actor.is_spawned else actor,
            function.node,
            *owners,
            *telling,
        )
        is_direct = not steps and (frame.depth < 3 or not actor.is_outside)
        allowance = _MAX_DIRECT if is_direct or frame.depth == 0 else _MAX_INDIRECT
        allowance = min(allowance, _MAX_FROM_OUTSIDE) if key[0] is None and frame.depth else allowance
        if steps and actor.origin.is_outside and frame.depth:
            key = (function.node, *owners, *telling)
    run.repeats[key] = run.repeats.get(key, 0) + 1
    run.repeats[function.node] = run.repeats.get(function.node, 0) + (frame.depth > 1)
    return run.repeats[key] <= allowance and (frame.depth < 2 or run.repeats[function.node] <= _MAX_DEEP)
