"""Tells the unread calls that credibly fail from those that only could."""

from __future__ import annotations

from qlint import library
from qlint.model.events import Danger, Op, Risk
from qlint.model.resolve import contents, ingredients, resolve, taken_by
from qlint.model.values import ELEMENT, Atom, Const, External, Obj, Unknown, Values, is_const

_BOOKKEEPING = library.SAFE_METHODS | library.TEXT_METHODS | library.CHANGING_METHODS


def of_call(call: Risk, callee: Atom) -> Danger:
    if isinstance(callee, External):
        return _of_library_call(call, callee.name)
    if not isinstance(callee, Unknown):
        return Danger.CALL
    method = callee.key if callee.parent and not callee.is_unbound else None
    if method in library.IO_METHODS:
        return Danger.INPUT_OUTPUT
    if method == "decode":
        return Danger.PARSING
    if method in _BOOKKEEPING and not call.suspends:
        return Danger.LOOKUP
    root = callee.root
    maker = root.origin if isinstance(root, Unknown) else None
    if isinstance(maker, Risk) and maker.callee and isinstance(maker.callee[0], External):
        made_by = maker.callee[0].name
        if made_by == "getattr" and callee is root:  # a handler that is picked by name
            return Danger.SUPPLIED
        return _of_library_call(call, f"{made_by}.{method}" if library.is_third_party(made_by) else made_by)
    if method == ELEMENT:  # a stored callback
        return Danger.SUPPLIED
    if isinstance(root, Obj) and not root.cls:
        return Danger.INPUT_OUTPUT if root.kind in ("file", "socket", "connection") else Danger.CALL
    # A method that is given nothing is a getter or keeps its own books, unless it is the item's own work.
    is_work = not call.is_used and any(map(_is_method_of_an_item, call.callee))
    is_routine = method and not call.arguments.atoms() and not call.suspends and not is_work
    # Nor does anything say that a method fails, on an object that the package got from some other call.
    is_own = method and isinstance(maker, Risk) and not call.suspends
    return Danger.CALL if (is_routine or is_own) and _is_in_a_package(call) else Danger.SUPPLIED


def is_unread_stream(iterable: Values) -> bool:
    """Whether it is what another library, or an object that was not read, gave when it was called."""
    callees = _makers_of(iterable)
    for callee in callees:
        if isinstance(callee, Unknown) and callee.key == "get" and isinstance(callee.parent, Unknown):
            # It is a part of a reply, so what counts is where that came from.
            callees += [maker for maker in _makers_of((callee.parent,)) if maker not in callees]
        elif _is_unread_work(callee):
            return True
    return False


def _makers_of(values: Values) -> list[Atom]:
    sources = resolve(values, items=False, imports=False)
    calls = (getattr(atom.root, "origin", None) for atom in sources if isinstance(atom, Unknown))
    return [callee for call in calls if isinstance(call, Risk) for callee in resolve(call.callee)]


def _is_unread_work(callee: Atom) -> bool:
    if isinstance(callee, External):
        package = callee.name.partition(".")[0]
        return library.is_third_party(callee.name) and package not in library.ARITHMETIC_PACKAGES
    return isinstance(callee, Unknown) and callee.key not in _BOOKKEEPING


def _is_method_of_an_item(callee: Atom) -> bool:
    return isinstance(callee, Unknown) and callee.parent is callee.root and taken_by(callee) is not None


def _of_library_call(call: Risk, name: str) -> Danger:
    package, last = name.partition(".")[0], name.rpartition(".")[2]
    is_allocation = last[:1].isupper() and not call.suspends
    if name in library.PARSING_FUNCTIONS:
        # A script's own data stands for what it would read.
        is_data = not _is_in_a_package(call) and "load" in last and not _is_written_out(call)
        return Danger.PARSING if is_data or has_outside_data(tuple(call.arguments.atoms())) else Danger.CALL
    if name == "shutil.rmtree" and is_const(call.arguments.get(1, "ignore_errors"), True):
        return Danger.CALL
    if name in library.IO_FUNCTIONS or (
        package in library.IO_PACKAGES and not is_allocation and ".parse." not in name
    ):
        return Danger.INPUT_OUTPUT
    if not library.is_third_party(name) or package in library.ARITHMETIC_PACKAGES or is_allocation:
        return Danger.CALL
    is_work = not _is_in_a_package(call) and has_outside_data(tuple(call.arguments.atoms()))
    return Danger.SUPPLIED if call.suspends or is_work else Danger.CALL


def _is_written_out(call: Risk) -> bool:
    data = resolve(call.arguments.get(0), items=False, imports=False)
    return len(data) == 1 and isinstance(data[0], Const)


def _is_in_a_package(call: Risk) -> bool:
    return call.place.frame.namespace.is_packaged


def has_outside_data(values: Values) -> bool:
    """Whether an item, a caller's argument or what was read is among them."""
    for atom in ingredients(tuple(contents(resolve(values, items=False, imports=False), 1))):
        root = atom.root if isinstance(atom, Unknown) else None
        if isinstance(root, Unknown) and (root.is_parameter or isinstance(root.origin, Op)):
            return True
        if isinstance(root, Unknown) and isinstance(root.origin, Risk) and root.origin.danger >= Danger.CALL:
            return True
    return False
