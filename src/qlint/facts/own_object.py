"""Calls that go through `self` all the way, and so stay on one of the objects that an atom stands for."""

from __future__ import annotations

from qlint.model.events import Event, Op
from qlint.model.scopes import Frame
from qlint.syntax.nodes import Attribute, Call, Name, Node, Subscript


def is_shared_by(outer: Op, inner: Op) -> bool:
    """Whether both name the lock through `self`, and so does each call between them."""
    for frame in inner.place.frame.stack():
        if frame is outer.place.frame:
            return is_on_its_field(outer) and is_on_its_field(inner)
        if not frame.call or not _is_on_self(frame.call.node, frame.call.place.frame, 0):
            break
    return False


def is_on_its_field(op: Op) -> bool:
    return _is_on_self(op.node, op.place.frame, 1)


def is_never_left(event: Event) -> bool:
    """Whether each call from the start of its worker to `event` is on `self`, and so on one object."""
    frames = (frame for frame in event.place.frame.stack() if frame.call and frame.depth > 1)
    return all(frame.call and _is_on_self(frame.call.node, frame.call.place.frame, 0) for frame in frames)


def _is_on_self(node: Node, frame: Frame, fields: int) -> bool:
    """Whether it is a method or property of the frame's own object, or of what so many fields lead to."""
    while operand := getattr(node, "operand", None):
        node = operand
    if isinstance(node, Call) and isinstance(node.callee, Name) and len(node.args) == 1 and not fields:
        node = node.args[0]  # as in `len(self)`
        return isinstance(node, Name) and _is_on_self(node, frame, 0)
    if isinstance(node, Call):
        node = node.callee.owner if fields and isinstance(node.callee, Attribute) else node.callee
    is_implied = not fields and isinstance(node, Name | Subscript)
    owner = getattr(node, "owner", node) if is_implied or isinstance(node, Attribute) else None
    if isinstance(owner, Call):
        return isinstance(owner.callee, Name) and owner.callee.id == "super"
    parameters = frame.function.node.code.parameters if frame.function else ()
    return isinstance(owner, Name) and bool(parameters) and owner.id == parameters[0].name
