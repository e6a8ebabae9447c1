"""Tells whether a call or a value has to do with the slice. What has not is passed over, and summarised."""

from __future__ import annotations

from collections.abc import Iterator

from qlint import library
from qlint.interpret.run import Effect, Run
from qlint.model.resolve import contents, is_field
from qlint.model.scopes import Class, Frame, Namespace, Scope
from qlint.model.values import (
    CONCURRENT,
    CONTAINERS,
    Arguments,
    Atom,
    Const,
    Derived,
    Function,
    Holder,
    Obj,
    Partial,
    Suspended,
    Unknown,
    Values,
    objects,
)
from qlint.slicing import seeds
from qlint.slicing.seeds import PAUSES

_LEAVES = frozenset({"lock", "event", "semaphore", "barrier", "future", "task", "group"})
_TAKE_PART = CONCURRENT | {"listener"}
_OPERATIONS = frozenset((*library.QUEUE_METHODS, *library.SIGNAL_METHODS, "start"))


def is_in_slice(run: Run, function: Function) -> bool:
    """A closure is also in it by what it has captured."""
    pending, seen = [function], {function}
    for current in pending:
        index = current.parent.namespace.index
        if run.slice.has(index, current.node):
            return True
        for atom in () if current.node in index.owners else _captured(current):
            if not isinstance(atom, Function):
                if holds_any(run, atom):
                    return True
            elif atom not in seen:
                seen.add(atom)
                pending.append(atom)
    return False


def _captured(function: Function) -> list[Atom]:
    names = function.parent.namespace.module.uses(function.node).names
    scopes = _enclosing(function.parent)
    return [atom for scope in scopes for name in names for atom in scope.fields.get(name, ())]


def _enclosing(frame: Frame | None) -> Iterator[Frame]:
    while frame:
        if not isinstance(frame, Scope):
            yield frame
        frame = frame.parent


def is_class_in_slice(run: Run, cls: Class) -> bool:
    is_own = cls.namespace.is_member
    return (is_own and any(library.KINDS.get(base) in CONCURRENT for base in cls.foreign_bases)) or any(
        run.slice.has(known.namespace.index, known.node) for known in cls.lineage
    )


def is_concurrent(atom: Atom) -> bool:
    if isinstance(atom, Unknown):
        is_method = (
            atom.key in library.QUEUE_METHODS and atom.parent is not None and is_concurrent(atom.parent)
        )
        return atom.used_as_queue or atom.declared is not None or is_method
    return isinstance(atom, Obj) and (atom.was_put or (atom.kind in _TAKE_PART and not atom.is_foreign))


def matters(run: Run, atom: Atom) -> bool:
    """Whether this is a queue, a worker or the like, or code that reaches one."""
    if isinstance(atom, Function):
        return is_in_slice(run, atom)
    if isinstance(atom, Suspended):
        function = atom.function
        return (
            bool(atom.task and _is_worth_a_task(run, function))
            or is_in_slice(run, function)
            or _receives_something(run, function, atom.arguments)
        )
    if isinstance(atom, Partial):
        return any(
            is_in_slice(run, callee) or _receives_something(run, callee, atom.arguments)
            if isinstance(callee, Function)
            else matters(run, callee)
            for callee in atom.callee
        )
    return is_class_in_slice(run, atom) if isinstance(atom, Class) else is_concurrent(atom)


def _is_worth_a_task(run: Run, function: Function) -> bool:
    """A script's tasks may collide over anything that they share."""
    namespace = function.parent.namespace
    return namespace.is_loose_member or run.slice.is_near(namespace.index, function.node)


def holds_any(run: Run, atom: Atom) -> bool:
    """Whether a value matters, or is an object or container from which something that does is reachable."""
    if not isinstance(atom, Obj):
        return matters(run, atom)
    if atom in run.holders:
        return True
    if is_concurrent(atom) or (atom.cls and leads_on(run, atom)):
        return True
    for held in contents([atom], 1 if atom.cls else 2) if atom.fields else ():
        if is_concurrent(held) or (isinstance(held, Obj) and held.cls and leads_on(run, held)):
            run.holders.add(atom)
            return True
    return False


def is_worth_entering(run: Run, function: Function, arguments: Arguments, keyword: str | None = None) -> bool:
    """`keyword` is that of the statement which ends with the call."""
    node, namespace = function.node, function.parent.namespace
    if run.is_rehearsing:
        return node.name in ("<lambda>", "__init__")
    if is_in_slice(run, function):
        return True
    handle = run.place.actor.handle
    if namespace.is_loose_member and (objects(run.locks, "lock") or (handle and handle.home)):
        return True  # it may call back into code that takes the lock, or that waits for this worker
    if (objects(run.locks) or not run.place.actor.is_outside) and run.slice.is_near(namespace.index, node):
        return True
    if _receives_something(run, function, arguments):
        if run.frame.namespace.is_member and any(map(is_concurrent, arguments.atoms())):
            run.slice.extend_to(namespace.path)
        return True
    if (
        node.name != "__init__"
        and namespace.index.seeds(node) & ~seeds.QUEUE_CALL
        and needs_result(run, keyword)
    ):
        return True  # it may return what it makes
    if node.name == "__init__" and run.frame.namespace.is_script and run.place.actor.kind == "main":
        return True  # a script's workers may share what it sets up
    is_near = namespace.is_member or namespace is run.frame.namespace
    if is_near and (run.log_handlers or needs_result(run, keyword)):
        return True
    if _may_collide(run, function, arguments) or may_refuse(run, function, arguments):
        return True
    run.passed_over.setdefault(function, set()).add(run.place.actor)
    return False


def needs_result(run: Run, keyword: str | None) -> bool:
    """Counts, items and tests matter to the code that uses a queue, and to a script that sets it up."""
    frame = run.frame
    if keyword in ("", "raise"):
        return False
    if frame.function is None:
        return frame.namespace.is_member
    if frame.namespace.index.seeds(frame.function.node) & (seeds.QUEUE | seeds.QUEUE_CALL | seeds.WORKER):
        return True
    if is_in_slice(run, frame.function):
        return frame.namespace.is_script and run.place.actor.kind == "main"
    return keyword == "return"


def may_make_an_item(run: Run) -> bool:
    """Whether the current function puts. A consumer may tell that item from others by its class."""
    function, namespace = run.frame.function, run.frame.namespace
    names = namespace.module.uses(function.node).names if function and namespace.is_member else frozenset()
    return not names.isdisjoint((".put", ".put_nowait"))


def may_refuse(run: Run, function: Function, arguments: Arguments) -> bool:
    """Whether code that may wait asks an object, with no further argument, to raise if it is closed."""
    caller, namespace = run.frame.function, function.parent.namespace
    if not caller or namespace is not run.frame.namespace or not namespace.is_member:
        return False
    is_of_state = len(arguments.atoms()) == 1 and "raise" in namespace.module.uses(function.node).names
    return is_of_state and (is_waiting(run) or bool(namespace.index.seeds(caller.node) & seeds.TAKES_PART))


def _may_collide(run: Run, function: Function, arguments: Arguments) -> bool:
    """Whether a worker gets, through this call, to update what other workers have too."""
    actor, index = run.place.actor, function.parent.namespace.index
    if not actor.is_spawned or not (function.parent.namespace.is_member or actor.origin.kind == "main"):
        return False
    if function.node not in index.owners or function.node in index.updaters:
        return True
    names = index.uses(function.node).attributes
    shared = (made for made in objects(arguments.get(0), "instance") if made.made.actor is not actor)
    held = (made.fields.get(key, ()) for made in shared for key in names)
    return bool(actor.loops) and any(objects(values, "instance") for values in held)


def _receives_something(run: Run, function: Function, arguments: Arguments) -> bool:
    is_method = isinstance(function.parent, Class) and "staticmethod" not in function.node.decorator_names
    receiver = arguments.get(0) if is_method else ()
    is_setup = function.node.name in ("__init__", "__post_init__")
    for atom in arguments.atoms():
        if isinstance(atom, Obj) and atom.cls:
            is_own = atom in receiver
            if (holds_any(run, atom) or is_class_in_slice(run, atom.cls)) and (
                is_setup
                or (not is_own and (is_concurrent(atom) or function.parent.namespace.is_member))
                or _reaches_into(run, atom, function)
            ):
                return True
        elif not isinstance(atom, Const | Derived) and atom not in receiver and holds_any(run, atom):
            return True
    return False


def _reaches_into(run: Run, owner: Obj, function: Function) -> bool:
    """Whether the function names an attribute or a method of `owner` that matters."""
    names = function.parent.namespace.module.uses(function.node).attributes
    if owner.kind in CONCURRENT and not names.isdisjoint(_OPERATIONS):
        return True
    held = (atom for key in names for atom in owner.fields.get(key, ()))
    return any(map(is_concurrent, held)) or any(
        run.slice.has(cls.namespace.index, item)
        for cls in (owner.cls.lineage if owner.cls else ())
        for item in cls.items
        if item.name in names
    )


def note_store(run: Run, slot: Unknown | None, values: Values) -> None:
    """Whatever names a field that holds something of the slice belongs to the slice too."""
    if slot and is_field(slot) and not run.is_rehearsing:
        containers = objects(values, *CONTAINERS)
        held = [*values, *contents(containers, 1)] if containers else values
        if direct := [atom for atom in held if is_concurrent(atom)]:
            note_holder(
                run, slot, is_leaf=all(isinstance(atom, Obj) and atom.kind in _LEAVES for atom in direct)
            )
        elif any(leads_on(run, atom) or _is_a_scripts_callback(run, atom) for atom in held):
            note_holder(run, slot, is_direct=False)


def _is_a_scripts_callback(run: Run, atom: Atom) -> bool:
    return isinstance(atom, Function) and not atom.parent.namespace.is_packaged and is_in_slice(run, atom)


def leads_on(run: Run, atom: Atom) -> bool:
    """Whether it is a function or an instance that is in the slice with all that reaches it."""
    if isinstance(atom, Partial):
        return any(leads_on(run, callee) or is_concurrent(callee) for callee in atom.callee)
    if isinstance(atom, Suspended):
        return leads_on(run, atom.function)
    cls = atom.cls if isinstance(atom, Obj) else atom
    if isinstance(cls, Class):
        for known in cls.lineage:
            if run.slice.leads_on(known.namespace.index, known.node):
                return True
    return isinstance(atom, Function) and run.slice.leads_on(atom.parent.namespace.index, atom.node)


def note_holder(run: Run, slot: Unknown, *, is_direct: bool = True, is_leaf: bool = False) -> None:
    if isinstance(slot.key, str) and slot.key.isidentifier():
        is_leaf &= run.frame.namespace.is_packaged
        run.slice.add_holder(f".{slot.key}", None, is_direct=is_direct, is_leaf=is_leaf)
        if isinstance(slot.parent, Namespace):
            run.slice.add_holder(slot.key, slot.parent.index, is_direct=is_direct, is_leaf=is_leaf)


def is_waiting(run: Run) -> bool:
    """Whether the current function pauses, as one does that uses a list for a queue."""
    function = run.frame.function
    names = run.frame.namespace.module.uses(function.node).names if function else frozenset()
    return not run.is_rehearsing and not names.isdisjoint(PAUSES)


def note_effect(run: Run, holder: Holder, values: Values, key: str = "") -> None:
    if any(not queue.is_foreign for queue in objects(values, "queue")):
        run.effects |= Effect.MAKES
    elif holder.born < run.frame.born:
        run.effects |= Effect.SIGNALS if run.slice.is_flag(f".{key}") else Effect.STORES


def is_foreign(run: Run, arguments: Arguments) -> bool:
    """Whether what is made here is made neither by the program, nor for it, nor from its parts."""
    frame = run.frame
    is_returned = (
        frame.caller
        and frame.caller.namespace.is_member
        and frame.function
        and frame.function.node.name != "__init__"
    )
    if frame.namespace.is_member or is_returned or frame.function is None or run.slice.is_everything:
        return False
    return not any(holds_any(run, atom) for atom in arguments.atoms())
