"""Reading and binding names, in functions, classes and modules."""

from __future__ import annotations

import builtins
import re

from qlint import library
from qlint.interpret import statements
from qlint.interpret.run import Run
from qlint.model.events import Actor, Bind, Change
from qlint.model.scopes import Class, Frame, Namespace, Scope, binders
from qlint.model.values import (
    Atom,
    Const,
    External,
    Function,
    Holder,
    Obj,
    Traced,
    Unknown,
    Values,
    const,
    external,
    traced,
    union,
)
from qlint.syntax import nodes as n

_MAX_REEXPORTS = 6
_WORTH_LOADING = re.compile(r"Queue|Thread|Process|Empty|Full|Event$|Lock$|Condition|Semaphore|^queue$")


def read(run: Run, name: str) -> Values:
    frame = run.frame
    values = frame.variables.get(name)
    if values is not None:
        is_plain = len(values) == 1 or isinstance(values, Traced)
        return values if is_plain else traced(values, frame.member(name))
    scope: Frame | None = frame
    while scope:
        if isinstance(scope, Scope):
            if (scope is frame or isinstance(scope, Namespace)) and scope.own(name):
                return field(scope, name)
        elif name in scope.local_names:
            return field(scope, name)
        scope = scope.parent
    return _unbound(frame.namespace, name)


def field(holder: Holder, key: str | int) -> Values:
    """Read a field. Constants are left for later, since another thread may yet store a different one."""
    stored = holder.stored(key)
    known = tuple(atom for atom in stored if not isinstance(atom, Const))
    slot = holder.member(key)
    return traced(known, slot) if known else (slot,)


def _unbound(namespace: Namespace, name: str) -> Values:
    if name == "__name__":
        return const("__main__" if namespace.is_program else "imported")
    if hasattr(builtins, name) or name in ("exit", "quit"):
        return (external(name),)
    if name in library.CUSTOMARY and not binders(namespace.module, namespace.items, "*"):
        return (external(library.CUSTOMARY[name]),)
    slot = namespace.member(name)
    slot.is_unbound = True
    return (slot,)


def owner_of(frame: Frame, name: str) -> Frame:
    declaration = frame.outer_names.get(name)
    if declaration == "global":
        return frame.namespace
    scope = frame.parent if declaration else None
    while scope and name not in scope.local_names:
        scope = scope.parent
    return scope or frame


def bind(run: Run, name: str, values: Values, node: n.Node) -> None:
    frame = run.frame
    owner = owner_of(frame, name)
    if owner is frame:
        frame.variables[name] = values
    else:
        run.emit(Change((owner,), "store", values, name), node)
        owner.stored(name)
        if name in owner.variables:
            owner.variables[name] = union(owner.variables[name], (owner.member(name),))
    store(run, owner, name, values, node)


def store(run: Run, holder: Holder, key: str, values: Values, node: n.Node) -> None:
    holder.store(key, values)
    slot = holder.member(key)
    for atom in values:
        if isinstance(atom, Obj | Unknown):
            is_better = type(holder) is not Frame and isinstance(atom, Obj) and not atom.home
            if is_better or not atom.name:
                atom.name = run.frame.namespace.module.quote(node) if isinstance(node, n.Attribute) else key
            if is_better and isinstance(atom, Obj):
                atom.home = slot
    run.emit(Bind(slot, values), node)


def namespace_at(run: Run, path: str) -> Namespace:
    if path not in run.namespaces:
        namespace = run.namespaces[path] = Namespace(path, run.sources, lambda s, name: load(run, s, name))
        namespace.actor = Actor("main", None)
    return run.namespaces[path]


def load(run: Run, scope: Scope, name: str) -> None:
    """Interpret the statements of a module or class that bind `name`, out of turn."""
    if isinstance(scope, Namespace) and run.queue_types:
        kind = run.queue_types.get(f"{run.sources.dotted_name(scope.path)}.{name}")
        if kind:
            scope.store(name, (external(kind),))
            return
    found = binders(scope.module, scope.items, name)
    for item in found:
        if item in scope.executed:
            continue
        if isinstance(item, n.FunctionDef):
            scope.executed.add(item)
            scope.store(name, (Function(item, scope),) if statements.is_plain_definition(item) else ())
        else:
            actor = Actor("main", None)
            variables, scope.variables = scope.variables, {}
            with run.acting(actor, scope, item):
                statements.execute_item(run, scope, item)
            scope.variables = variables
            if not run.is_scratch:
                run.actors.append(actor)
    if not found and isinstance(scope, Namespace) and (values := _from_elsewhere(run, scope, name)):
        scope.store(name, values)


def _from_elsewhere(run: Run, namespace: Namespace, name: str) -> Values:
    if path := run.sources.submodule(namespace.path, name):
        return (namespace_at(run, path),)
    for item in binders(namespace.module, namespace.items, "*"):
        for statement in item.code.body:
            for entry in statement.names if isinstance(statement, n.Import) else ():
                source = _module(run, namespace, entry.module)
                if isinstance(source, Namespace) and source.own(name):
                    return source.own(name)
                if isinstance(source, External):
                    dotted = f"{source.name}.{name}"
                    if dotted in library.KINDS or dotted in library.SIGNALS or dotted in library.STAND_INS:
                        return (external(dotted),)
    return ()


def _module(run: Run, importer: Namespace, name: str) -> Namespace | External:
    standard = library.canonical(name)
    is_standard = standard.partition(".")[0] in library.MODULES
    path = None if is_standard else run.sources.locate(importer.path, name)
    return namespace_at(run, path) if path else external(standard)


def execute_import(run: Run, statement: n.Import) -> None:
    for entry in statement.names:
        if entry.bound != "*":
            source = _module(run, run.frame.namespace, entry.module)
            values = (source,) if entry.member is None else module_attribute(run, source, entry.member, True)
            bind(run, entry.bound, values, statement)


def module_attribute(run: Run, source: Namespace | External, name: str, is_import: bool = False) -> Values:
    if isinstance(source, External):
        dotted = f"{source.name}.{name}"
        return (external(run.queue_types.get(dotted) or library.canonical(dotted)),)
    # Loading a module costs more than anything else here, so an import waits until its name is used.
    if not is_import and is_worth_loading(run, source, name):
        return settle(run, field(source, name))
    return (source.member(name),)


def is_worth_loading(run: Run, source: Namespace, name: str) -> bool:
    is_package = not source.path.endswith(".py") or source.path.endswith("__init__.py")
    return (
        is_package
        or source.is_active
        or bool(_WORTH_LOADING.search(name))
        or bool(run.queue_types)
        or run.sources.is_selected(source.path)
    )


def settle(run: Run, values: Values) -> Values:
    """Follow imported names into the modules that can matter."""
    for _ in range(_MAX_REEXPORTS):
        if not any(isinstance(atom, Unknown) and type(atom.parent) is Namespace for atom in values):
            break
        followed = tuple(found for atom in values for found in _follow(run, atom))
        if followed == values:
            break
        values = followed
    return values


def _follow(run: Run, atom: Atom) -> Values:
    if not isinstance(atom, Unknown) or not isinstance(atom.parent, Namespace) or atom.is_unbound:
        return (atom,)
    return field(atom.parent, atom.name) if is_worth_loading(run, atom.parent, atom.name) else (atom,)


def enclosing_class(frame: Frame | None) -> tuple[Class, Frame] | None:
    """The class whose method is running, and that method's frame."""
    while frame:
        if isinstance(frame.parent, Class) and frame.function:
            return frame.parent, frame
        frame = frame.parent
    return None
