"""Reading and binding names, in functions, classes and modules."""

from __future__ import annotations

import builtins
from functools import partial

from qlint import library
from qlint.interpret import escapes, relevance
from qlint.interpret.run import Run
from qlint.model.events import Actor, Bind, Change
from qlint.model.scopes import Class, Frame, Namespace, Scope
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
    objects,
    traced,
    union,
)
from qlint.project import selection
from qlint.syntax import nodes as n


def read(run: Run, name: str) -> Values:
    frame = run.frame
    values = frame.variables.get(name)
    if values is not None:
        is_plain = len(values) == 1 or isinstance(values, Traced)
        return values if is_plain else traced(values, frame.member(name))
    if isinstance(frame, Scope) and _load_earlier(run, frame, name):
        return field(frame, name)
    scope: Frame | None = frame
    while scope:
        if isinstance(scope, Scope):
            if (scope is frame or isinstance(scope, Namespace)) and scope.own(name):
                return field(scope, name)
        elif name in scope.local_names:
            return field(scope, name)
        scope = scope.parent
    return _unbound(frame.namespace, name)


def _load_earlier(run: Run, scope: Scope, name: str) -> bool:
    """A statement of a module or class sees the bindings above it, and must not run those below."""
    for item in scope.namespace.index.binders(scope.items, name):
        if item.start < run.statement.start:
            _execute_out_of_turn(run, scope, item)
    return name in scope.fields


def field(holder: Holder, key: str | int) -> Values:
    """Read a field. Constants are left for later, since another thread may yet store a different one."""
    stored = holder.stored(key)
    known = stored and tuple([atom for atom in stored if type(atom) is not Const])
    slot = holder.member(key)
    return traced(known, slot) if known else (slot,)


def _unbound(namespace: Namespace, name: str) -> Values:
    if name == "__name__":
        return const("__main__" if namespace.is_script else "imported")
    if name == "Ellipsis":
        return const(...)
    if hasattr(builtins, name) or name in ("exit", "quit"):
        return (external(name),)
    if name in library.CUSTOMARY and not namespace.index.binders(namespace.items, "*"):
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
    if not run.may_change(holder):
        return
    if holder is run.frame and isinstance(holder, Scope) and objects(values):
        # `queue = Queue()` is the end of an imported module of that name.
        _load_earlier(run, holder, key)
        holder.fields[key] = tuple(
            atom for atom in holder.fields.get(key, ()) if not isinstance(atom, External)
        )
    holder.store(key, values)
    slot = holder.member(key)
    if not isinstance(node, n.Item | n.Import):
        relevance.note_store(run, slot, values)
        if holder is not run.frame:
            relevance.note_effect(run, holder, values, key)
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
        run.namespaces[path] = Namespace(path, run.sources.index, partial(load, run))
        run.namespaces[path].is_packaged = run.sources.is_packaged(path)
    return run.namespaces[path]


def load(run: Run, scope: Scope, name: str) -> None:
    """Interpret the statements of a module or class that bind `name`, out of turn."""
    if run.own_rows:
        inside = f"{scope.name}.{name}" if isinstance(scope, Class) else name
        kind = run.own_rows.get(f"{run.sources.dotted_name(scope.namespace.path)}.{inside}")
        if kind:
            scope.store(name, (external(kind),))
            return
    found = scope.namespace.index.binders(scope.items, name)
    for item in found:
        _execute_out_of_turn(run, scope, item)
    if not found and isinstance(scope, Namespace) and (values := _from_elsewhere(run, scope, name)):
        scope.store(name, values)


def _execute_out_of_turn(run: Run, scope: Scope, item: n.Item) -> None:
    if item in scope.executed:
        return
    if isinstance(item, n.FunctionDef):
        scope.executed.add(item)
        scope.store(item.name, (Function(item, scope),) if is_plain_definition(item) else ())
        return
    actor = Actor("main", None)
    variables, scope.variables = scope.variables, {}
    with run.acting(actor, scope, item):
        execute_item(run, scope, item)
    scope.variables = variables
    if not run.is_rehearsing:
        run.actors.append(actor)


def execute_item(run: Run, scope: Scope, item: n.Item) -> None:
    scope.executed.add(item)
    run.execute(item.code.body if isinstance(item, n.Chunk) else [item])


def is_plain_definition(node: n.FunctionDef) -> bool:
    """As opposed to an overload or a property's setter, which leave the name as it was."""
    return not node.decorator_names or {"overload", "setter", "deleter"}.isdisjoint(node.decorator_names)


def _from_elsewhere(run: Run, namespace: Namespace, name: str) -> Values:
    if path := run.sources.submodule(namespace.path, name):
        return (namespace_at(run, path),)
    for item in namespace.index.binders(namespace.items, "*"):
        for statement in item.code.body:
            for entry in statement.names if isinstance(statement, n.Import) else ():
                source = _module(run, namespace, entry.module)
                if isinstance(source, Namespace) and source.own(name):
                    return source.own(name)
                if isinstance(source, External):
                    dotted = f"{source.name}.{name}"
                    if any(
                        dotted in known
                        for known in (library.ROWS, library.KINDS, library.SIGNALS, library.STAND_INS)
                    ):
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
        if dotted == "sys.modules":
            escapes.publish_module(run)
        return (external(run.own_rows.get(dotted) or library.canonical(dotted)),)
    # Loading a module costs more than anything else here, so an import waits until its name is used.
    if not is_import and is_worth_loading(run, source):
        return settle(run, field(source, name))
    return (source.member(name),)


def is_worth_loading(run: Run, source: Namespace) -> bool:
    is_package = not source.path.endswith(".py") or source.path.endswith("__init__.py")
    return (
        is_package
        or run.slice.covers(source.path)
        or bool(run.own_rows)
        or bool(run.sources.signs(source.path) & (selection.QUEUES | selection.WORKERS))
    )


def settle(run: Run, values: Values) -> Values:
    """Follow imported names into the modules that can matter."""
    seen = set()
    while any(isinstance(atom, Unknown) and type(atom.parent) is Namespace for atom in values):
        seen.add(values)
        followed = tuple(dict.fromkeys(found for atom in values for found in _follow(run, atom)))
        if followed in seen:
            break
        values = followed
    return values


def _follow(run: Run, atom: Atom) -> Values:
    if not isinstance(atom, Unknown) or not isinstance(atom.parent, Namespace) or atom.is_unbound:
        return (atom,)
    return field(atom.parent, atom.name) if is_worth_loading(run, atom.parent) else (atom,)


def enclosing_class(frame: Frame | None) -> tuple[Class, Frame] | None:
    """The class whose method is running, and that method's frame."""
    while frame:
        if isinstance(frame.parent, Class) and frame.function:
            return frame.parent, frame
        frame = frame.parent
    return None
