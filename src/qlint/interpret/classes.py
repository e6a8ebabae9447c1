"""Classes and their instances."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import count

from qlint import library
from qlint.interpret import declarations, escapes, invoking, makers, methods, names, relevance
from qlint.interpret.run import Run
from qlint.library.rows import Itself
from qlint.model.events import Danger, Event
from qlint.model.resolve import resolve
from qlint.model.scopes import Class, Frame, Namespace
from qlint.model.values import (
    ANY_ARGUMENTS,
    ELEMENT,
    MAX_ATOMS,
    NO_ARGUMENTS,
    Arguments,
    Atom,
    Const,
    Function,
    Holder,
    Obj,
    Partial,
    Values,
    derived,
    external,
    given,
    objects,
    union_all,
)
from qlint.syntax import nodes as n

_INTERNALS = frozenset({"queue", "_queue", "unfinished_tasks"})


def define(run: Run, node: n.ClassDef) -> None:
    cls = Class(node, run.frame, lambda scope, name: names.load(run, scope, name))
    names.bind(run, node.name, (cls,), node)
    bases = [resolve(run.evaluate(_unsubscripted(base))) for base in node.code.bases]
    # Of a base that differs by platform, the first choice stands for all.
    cls.inherit(tuple(_as_base(options[0]) for options in bases))
    for base in cls.lineage if cls.namespace.is_member and cls.namespace.index.seeds(node) else ():
        run.slice.extend_to(base.namespace.path)
    if not run.is_rehearsing and cls.namespace.is_member and node not in cls.namespace.index.owners:
        run.inner_classes.append(cls)
        _run_body(run, cls)
    for decorator in node.code.decorators:
        called = decorator if isinstance(decorator, n.Call) else None
        cls.decorators += run.evaluate(called.callee if called else decorator)
        for name, value in called.keywords if called else ():
            cls.is_ordered_dataclass |= name == "order" and getattr(value, "value", None) is True


def _run_body(run: Run, cls: Class) -> None:
    """No entry point leads to the statements of a class inside a function."""
    if cls.node in run.inner_bodies:  # one may call the function that it is in
        return
    run.inner_bodies.add(cls.node)
    chunks = (item for item in cls.items if isinstance(item, n.Chunk))
    for chunk in (chunk for chunk in chunks if run.slice.has(cls.namespace.index, chunk)):
        if chunk.code.assigned:
            cls.own(min(chunk.code.assigned))
        else:
            with run.within(frame=Frame(cls.namespace, cls.parent, run.clock)):
                run.execute(chunk.code.body)


def _unsubscripted(node: n.Expr) -> n.Expr:
    return node.owner if isinstance(node, n.Subscript) else node


def _as_base(atom: Atom) -> Atom:
    return external("tuple") if isinstance(atom, Obj) and atom.kind == "record-type" else atom


def is_enum(cls: Class) -> bool:
    return any(base.startswith("enum.") for base in cls.foreign_bases)


def types_of(values: Values) -> Values:
    known = tuple(dict.fromkeys(atom.cls for atom in objects(values) if atom.cls))
    return known if all(isinstance(atom, Obj) and atom.cls for atom in values) else derived("type", values)


def attribute(run: Run, owner: Holder, name: str, node: n.Node) -> Values:
    if name == "__new__" and isinstance(owner, Class) and not owner.stored(name):
        return (external("object.__new__"),)
    if isinstance(owner, Obj):
        if name == "__class__" and owner.cls:
            return (owner.cls,)
        if name == "__dict__":
            escapes.publish(run, (owner,))
        if owner.kind == "super":
            return _bound(run, _inherited(owner, name), owner.stored("self")[0], node)
        if owner.kind == "queue" and name not in owner.fields and name in _INTERNALS:
            return (owner.member(name),)
        if owner.kind == "group" and isinstance(makers.row_of_member(run, (owner,), name), Itself):
            return (owner,)
        if name in owner.fields or not owner.cls:
            is_method = owner.kind == "dict" and name not in owner.fields
            return (owner.member(name),) if is_method else names.settle(run, names.field(owner, name))
    elif isinstance(owner, Class) and is_enum(owner) and _is_enum_member(owner, name):
        return (_enum_member(run, owner, name),)
    stored = owner.stored(name)
    if any(isinstance(atom, Function) for atom in stored):
        return _bound(run, stored, owner, node)
    return names.settle(run, names.field(owner, name))


def _is_enum_member(cls: Class, name: str) -> bool:
    return bool(cls.own(name)) and not isinstance(cls.own(name)[0], Function)


def _enum_member(run: Run, cls: Class, name: str) -> Obj:
    key = ("member", name)
    if key not in cls.fields:
        member = run.make("member", cls.node)
        member.cls, member.name, member.born = cls, f"{cls.name}.{name}", 0
        cls.fields[key] = (member,)
    return objects(cls.fields[key])[0]


def _bound(run: Run, stored: Values, owner: Atom, node: n.Node) -> Values:
    found: list[Values] = []
    # A later definition replaces an earlier one.
    for atom in stored[-1:] if all(isinstance(atom, Function) for atom in stored) else stored:
        if not isinstance(atom, Function):
            found.append((atom,))
        elif isinstance(owner, Obj) and library.PROPERTIES.intersection(atom.node.decorator_names):
            found.append(_property(run, owner, atom, node))
        else:
            found.append(bind_method(owner, atom))
    return union_all(found)


def bind_method(owner: Atom, function: Function) -> Values:
    decorators = function.node.decorator_names
    if "classmethod" in decorators:
        owner = owner.cls or owner if isinstance(owner, Obj) else owner
    elif "staticmethod" in decorators or not isinstance(owner, Obj):
        return (function,)
    return (Partial((function,), given((owner,))),)


def _property(run: Run, owner: Obj, getter: Function, node: n.Node) -> Values:
    values = invoking.enter_if_worth_it(run, getter, given((owner,)), node)
    if values and "cached_property" in getter.node.decorator_names:
        names.store(run, owner, getter.node.name, values, node)
    return values or (owner.member(f"<{getter.node.name}>"),)


def make_super(run: Run, node: n.Node) -> Values:
    enclosing = names.enclosing_class(run.frame)
    if not enclosing or not enclosing[1].receiver:
        return run.unknown()
    proxy = run.make("super", node)
    proxy.store("class", (enclosing[0],))
    proxy.store("self", enclosing[1].receiver)
    return (proxy,)


def _inherited(proxy: Obj, name: str) -> Values:
    current, receiver = proxy.stored("class")[0], proxy.stored("self")[0]
    cls = receiver.cls if isinstance(receiver, Obj) else receiver
    if not isinstance(cls, Class) or not isinstance(current, Class) or current not in cls.lineage:
        return ()
    later = cls.lineage[cls.lineage.index(current) + 1 :]
    return next((values for known in later if (values := known.own(name))), ())


def call_inherited(run: Run, proxy: Obj, name: str, arguments: Arguments, node: n.Node) -> Values:
    if _inherited(proxy, name):
        return run.call(attribute(run, proxy, name, node), arguments, node)
    if name == "__new__":
        return run.call((external("object.__new__"),), arguments, node)
    return methods.call(run, proxy.stored("self"), name, arguments, node)


def instantiate(run: Run, cls: Class, arguments: Arguments, node: n.Node) -> Values:
    if only := run.singletons.get(cls):
        return (only,)
    if is_enum(cls):
        return _member_by_value(run, cls, node)
    origin, key = run.place.actor.origin, None
    if origin.is_outside and not run.is_rehearsing and relevance.is_class_in_slice(run, cls):
        # One more way for unread code to reach the same construction makes nothing new.
        key = (cls, node, *(atom for atom in arguments.atoms() if relevance.holds_any(run, atom)))
        if (earlier := run.made_for_callers.get(key)) and earlier.made.actor.origin is not origin:
            return (earlier,)
    made = _allocate(run, cls, node)
    made.imagined = arguments is ANY_ARGUMENTS
    if made.imagined:
        run.examples[cls] = made
    if made.kind == "instance" and (own := cls.stored("__new__")):
        _run_new(run, made, own[-1:], given((cls,)).then(arguments), node)
    if cls.stored("__init__"):
        run.call_method((made,), "__init__", arguments, node)
    elif cls.is_record:
        _fill_record(run, made, cls, arguments, node)
    else:
        methods.call(run, (made,), "__init__", arguments, node)
    if key and run.tails:
        run.made_for_callers.setdefault(key, made)
    made.ready = run.emit(Event(), node)
    return (made,)


def _member_by_value(run: Run, cls: Class, node: n.Node) -> Values:
    lookup = run.risk(Danger.LOOKUP, node)
    names = sorted(name for item in cls.items if isinstance(item, n.Chunk) for name in item.code.assigned)
    members = tuple(_enum_member(run, cls, name) for name in names if _is_enum_member(cls, name))
    return members if 0 < len(members) <= MAX_ATOMS else run.unknown(lookup)


def _allocate(run: Run, cls: Class, node: n.Node) -> Obj:
    base = next((name for name in cls.foreign_bases if name in library.KINDS and name != "object"), None)
    made = methods.construct(run, base, NO_ARGUMENTS, node) if base else run.make("instance", node)
    made.is_foreign &= not any(known.namespace.is_member for known in cls.lineage)
    made.cls = cls
    for name in _INTERNALS if made.kind == "queue" else ():
        run.slice.add_holder(f".{name}", None, is_direct=True, is_leaf=False)
    if not run.is_rehearsing and run.tails:
        run.instances.append(made)
        run.instantiated.update(known.node for known in cls.lineage)
    return made


def _run_new(run: Run, made: Obj, method: Values, arguments: Arguments, node: n.Node) -> None:
    """One that keeps the instance in its class or module is taken to give it again from then on."""
    outer, run.being_made = run.being_made, made
    run.call(method, arguments, node)
    run.being_made = outer
    if made.cls and made.home and isinstance(made.home.parent, Class | Namespace) and not run.is_rehearsing:
        run.singletons[made.cls] = made


def allocate_each(run: Run, classes: Values, node: n.Node) -> Values:
    """`object.__new__(cls)`"""
    found = []
    for cls in (atom for atom in classes if isinstance(atom, Class)):
        made = run.being_made if run.being_made and run.being_made.cls is cls else _allocate(run, cls, node)
        made.ready = run.emit(Event(), node)
        found.append(made)
    return tuple(found)


def _fill_record(run: Run, made: Obj, cls: Class, arguments: Arguments, node: n.Node) -> None:
    ordered, positions = [], count()
    for name, (owner, statement) in cls.record_fields.items():
        options = dict(statement.value.keywords) if isinstance(statement.value, n.Call) else {}
        is_named_only = getattr(options.get("init"), "value", True) is False or "kw_only" in options
        values = arguments.get(None if is_named_only else next(positions), name)
        with run.within(frame=Frame(owner.namespace, owner, run.clock)):
            if not values and statement.value:
                values = _default(run, statement.value)
                values = () if arguments.rest and not objects(values) else values
            values = values or (made.member(name),)
            if statement.annotation:
                declarations.declare(run, values, statement.annotation, statement)
        if values != (made.member(name),):
            made.store(name, values)
            relevance.note_store(run, made.member(name), values)
            for held in objects(values):
                held.name, held.home = held.name or name, held.home or made.member(name)
        ordered.append(values)
    if "typing.NamedTuple" in cls.foreign_bases:
        made.items = ordered
    if cls.stored("__post_init__"):
        run.call_method((made,), "__post_init__", NO_ARGUMENTS, node)


def _default(run: Run, value: n.Expr) -> Values:
    options = dict(value.keywords) if isinstance(value, n.Call) else {}
    if factory := options.get("default_factory") or options.get("factory"):
        return run.call(run.evaluate(factory), NO_ARGUMENTS, factory)
    return run.evaluate(options.get("default") or value)


def bag(run: Run, attributes: Mapping[str, Values], node: n.Node) -> Values:
    """A `types.SimpleNamespace`."""
    made = run.make("state", node)
    for name, values in attributes.items():
        for held in objects(values):
            held.name = held.name or name
        names.store(run, made, name, values, node)
    return (made,)


def record(run: Run, record_type: Obj, arguments: Arguments, node: n.Node) -> Values:
    """An instance of a `collections.namedtuple`."""
    spelled = resolve(record_type.arguments.get(1, "field_names"))
    texts = spelled + union_all(held.stored(ELEMENT) for held in objects(spelled))
    fields = " ".join(str(atom.value) for atom in texts if isinstance(atom, Const)).replace(",", " ").split()
    items = [arguments.get(index, name) or run.unknown() for index, name in enumerate(fields)]
    made = run.sequence("tuple", items, node)
    for name, values in zip(fields, items, strict=True):
        made.store(name, values)
    return (made,)
