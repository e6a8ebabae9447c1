"""Workers that are given the result of a call, where the function itself was meant."""

from __future__ import annotations

from collections.abc import Iterator

from qlint.model.events import CalledTarget, Op, Risk
from qlint.model.model import Model
from qlint.model.values import CONTAINERS, Atom, Const, Derived, Obj, Suspended, Unknown


def called_too_soon(model: Model) -> Iterator[CalledTarget]:
    for call in model.events(CalledTarget):
        never_returns = not call.previous
        if never_returns or all(map(_cannot_be_called, model.dangers.returned(call.result))):
            yield call


def _cannot_be_called(atom: Atom) -> bool:
    if isinstance(atom, Unknown):
        origin = atom.origin
        return (isinstance(origin, Risk) and origin.is_sleep) or (
            isinstance(origin, Op) and origin.method == "put"
        )
    if isinstance(atom, Obj):
        return atom.kind in CONTAINERS and not atom.cls
    return isinstance(atom, Const | Suspended) or (
        isinstance(atom, Derived) and atom.operator in ("text", "len")
    )


def done_by(call: CalledTarget) -> list[Op]:
    """What the function does in its caller's thread."""
    return [
        op
        for op in call.actor.ops
        if any(f.call and f.call.node is call.node for f in op.place.frame.stack())
    ]
