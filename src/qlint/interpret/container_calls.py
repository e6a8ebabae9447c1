"""Calls of the constructors, methods and built-in functions that work on containers."""

from __future__ import annotations

from collections.abc import Sequence

from qlint import library
from qlint.interpret import relevance
from qlint.interpret.containers import (
    FACTORY,
    KEYS,
    absorb,
    add,
    copy,
    element,
    entry_at,
    extend,
    iterated,
    keyword_dict,
)
from qlint.interpret.run import Run
from qlint.model.events import Change, Danger
from qlint.model.resolve import contents, resolve, taken_by
from qlint.model.values import (
    CONTAINERS,
    ELEMENT,
    NONE,
    Arguments,
    Growth,
    Holder,
    Obj,
    Values,
    given,
    objects,
    union,
)
from qlint.syntax import nodes as n

_REARRANGING = library.REMOVING_METHODS | {"sort", "reverse"}


def construct(run: Run, name: str, arguments: Arguments, node: n.Node) -> Values:
    kind, source = library.CONTAINER_TYPES[name], arguments.get(0)
    if name.startswith("copy."):
        originals = objects(source, *CONTAINERS)
        return (copy(run, originals[0].kind, source, node),) if originals else run.unknown()
    if name.endswith("defaultdict"):
        made = run.make(kind, node)
        made.store(FACTORY, source)
    elif kind == "dict" and objects(source, "zip", "list", "generator") and "Counter" not in name:
        made = _from_pairs(run, source, node)
    elif source:
        made = copy(run, kind, source, node)
        if name in ("sorted", "reversed") and made.items:
            made.items = made.items[::-1] if name == "reversed" else None
        key = arguments.get(None, "key") if name == "sorted" else ()
        if key and objects(contents(source, 1), "queue"):
            mapped(run, key, source, node)
    else:
        is_mapping = kind == "dict"
        made = keyword_dict(run, arguments.keywords, (), node) if is_mapping else run.sequence(kind, [], node)
    made.arguments = arguments
    return (made,)


def _from_pairs(run: Run, pairs: Values, node: n.Node) -> Obj:
    made = run.make("dict", node)

    def take(pair: Values) -> None:
        value = element(run, pair, 1)
        add(run, (made,), value, run.emit(Change((made,), "append", value), node), element(run, pair, 0))

    run.iterate(pairs, node, take)
    return made


def entry_of_item(run: Run, owners: Values, arguments: Arguments) -> Values:
    """`message.get("type")` on a queue's item, which a path can then tell from the item that it supposes."""
    entry = entry_at(arguments.get(0))
    is_item = len(owners) == 1 and taken_by(owners[0]) and len(arguments.positional) == 1
    return element(run, owners, entry) if is_item and isinstance(entry, tuple) else ()


def call_method(run: Run, owners: Values, name: str, arguments: Arguments, node: n.Node) -> Values:
    first, last = arguments.get(0), arguments.positional[-1] if arguments.positional else arguments.rest
    if name in ("extend", "extendleft", "update") and first:
        extend(run, owners, first, node)
    elif name in library.CHANGING_METHODS:
        change = run.emit(Change(owners, name, last), node)
        if name in ("pop", "popleft") and relevance.is_waiting(run):
            for home in filter(None, (owner.home for owner in objects(owners))):
                relevance.note_holder(run, home)
        if name in library.ADDING_METHODS or name == "setdefault":
            add(run, owners, last, change, first if name == "setdefault" else ())
        if name in library.ADDING_METHODS:
            run.risk(Danger.STAND_IN, node).is_append = True
        elif name in ("pop", "popleft", "remove") and len(arguments.positional) < 2:
            run.risk(Danger.LOOKUP, node)
        for owner in filter(run.may_change, objects(owners)) if name in _REARRANGING else ():
            owner.items = None
    if name in ("get", "pop", "popleft", "setdefault"):
        found = element(run, owners, entry_at(first))
        return union(found, arguments.get(1) or NONE) if name == "get" else found
    if name == "popitem":
        return (run.sequence("tuple", [iterated(run, owners), element(run, owners)], node),)
    if name in ("values", "keys", "items", "copy"):
        view = run.make("dict" if name == "copy" and objects(owners, "dict") else "list", node)
        keys = tuple(owner.member(KEYS) for owner in owners if isinstance(owner, Holder)) or run.unknown()
        held = keys if name == "keys" else element(run, owners)
        if name == "items":
            held = (run.sequence("tuple", [keys, held], node),)
        view.store(ELEMENT, held)
        view.growth.append(Growth(view.made, owners))
        return (view,)
    return run.unknown()


def pick(run: Run, name: str, arguments: Arguments, node: n.Node) -> Values:
    """What `min()`, `filter()` and the like give, where they choose among queues, workers or their owners."""
    position = library.PICK_ONE.get(name, library.PICK_SOME.get(name))
    source = () if position is None else arguments.get(position)
    known = objects(resolve(source, items=False, imports=False), *CONTAINERS)
    if not any(relevance.holds_any(run, made) for made in known):
        return ()
    if key := arguments.get(None, "key") or (arguments.get(0) if position else ()):
        mapped(run, key, source, node)
    if name in library.PICK_ONE:
        return union(iterated(run, source), arguments.get(1, "default"))
    some = run.make("generator", node)
    some.store(ELEMENT, iterated(run, source))
    some.growth.append(Growth(some.made, run.unknown()))
    return (some,)


def mapped(run: Run, function: Values, source: Values, node: n.Node) -> Values:
    made = run.make("generator", node)

    def apply(element: Values) -> None:
        result = run.call(function, given(element), node)
        add(run, (made,), result, run.emit(Change((made,), "append", result), node))

    run.iterate(source, node, apply)
    return (made,)


def chained(run: Run, sources: Sequence[Values], repeats: Values | None, node: n.Node) -> Values:
    made = run.make("generator", node)
    for source in sources:
        absorb(run, made, source, made.made, repeats)
    return (made,)
