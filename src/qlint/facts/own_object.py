"""Calls that go through `self` all the way, and so stay on one of the objects that an atom stands for."""

from __future__ import annotations

from qlint.model.events import Event, Op
from qlint.model.scopes import Frame
from qlint.syntax.nodes import Attribute, Call, Name, Node, Subscript


def is_shared_by(outer: Op, inner: Op) -> bool:
    """Whether both name the lock through `self`, and so does each call between them."""
    is_one_object = not _frames_on_self(outer).isdisjoint(_frames_on_self(inner))
    are_fields = is_on_its_field(outer) and is_on_its_field(inner)
    return is_one_object and (are_fields or _route(outer) == _route(inner) != [])


def _route(op: Op) -> list[str]:
    """The attributes and getters that lead from `self` to its receiver, if those are all."""
    node, names = op.node, []
    while (isinstance(node, Call) and not node.args and not node.keywords) or isinstance(node, Attribute):
        names += [node.name] if isinstance(node, Attribute) and node.name != op.written else []
        node = node.owner if isinstance(node, Attribute) else node.callee
    return names if isinstance(node, Name) and _is_on_self(node, op.place.frame, 0) else []


def _frames_on_self(event: Event) -> set[Frame]:
    """Its own frame, and the callers that have handed their object down to it."""
    frame = event.place.frame
    found = {frame}
    while frame.call and _is_on_self(frame.call.node, frame.call.place.frame, 0):
        found.add(frame := frame.call.place.frame)
    return found


def is_on_its_field(op: Op) -> bool:
    return _is_on_self(op.node, op.place.frame, 1)


def is_on_itself(op: Op) -> bool:
    """Whether it is a call on `self`, which has been the same object since its worker started."""
    return _is_on_self(op.node, op.place.frame, 0) and is_never_left(op)


def is_never_left(event: Event) -> bool:
    """Whether each call from the start of its worker to `event` is on `self`, and so on one object."""
    frames = (frame for frame in event.place.frame.stack() if frame.call and frame.depth > 1)
    return all(frame.call and _is_on_self(frame.call.node, frame.call.place.frame, 0) for frame in frames)


def _is_on_self(node: Node, frame: Frame, fields: int) -> bool:
    """Whether it is a method or property of the frame's own object, or of what so many fields lead to."""
    while operand := getattr(node, "operand", None):
        node = operand
    if isinstance(node, Call) and isinstance(node.callee, Name) and node.args and not fields:
        node = node.args[0]  # as in `len(self)`, or a wrapper's `method(self, *args)`
        return isinstance(node, Name) and _is_on_self(node, frame, 0)
    if isinstance(node, Call):
        node = node.callee.owner if fields and isinstance(node.callee, Attribute) else node.callee
    is_implied = not fields and isinstance(node, Name | Subscript)
    owner = getattr(node, "owner", node) if is_implied or isinstance(node, Attribute) else None
    if isinstance(owner, Call):
        return isinstance(owner.callee, Name) and owner.callee.id == "super"
    parameters = frame.function.node.code.parameters if frame.function else ()
    return isinstance(owner, Name) and bool(parameters) and owner.id == parameters[0].name
