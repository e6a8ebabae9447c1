"""The ends of a stream, and the views of a queue. Each stands for its queue, and is told apart by rules."""

from __future__ import annotations

from qlint.interpret.run import Run
from qlint.library import QueueType
from qlint.model.values import VIEWS, Obj, Values
from qlint.syntax import nodes as n


def _view(run: Run, queue: Obj, kind: QueueType | None, node: n.Node, *, is_sender: bool = False) -> Obj:
    view = run.make("queue", node)
    view.behind, view.queue_type, view.is_sender, view.is_foreign = queue, kind, is_sender, queue.is_foreign
    if run.may_change(queue):
        queue.store(VIEWS, (view,))
    return view


def add_views(run: Run, queue: Obj, node: n.Node) -> None:
    for attribute, kind in queue.queue_type.views if queue.queue_type else ():
        queue.store(attribute, (_view(run, queue, kind, node),))


def as_made(run: Run, made: Obj, node: n.Node) -> Values:
    """What the call that makes it returns."""
    if not (made.queue_type and made.queue_type.has_ends):
        return (made,)
    ends = [(_view(run, made, made.queue_type, node, is_sender=is_first),) for is_first in (True, False)]
    return (run.sequence("tuple", ends, node),)


def ends_among(values: Values) -> list[Obj]:
    return [a for a in values if isinstance(a, Obj) and a.behind and a.queue_type and a.queue_type.has_ends]


def clone(run: Run, ends: list[Obj], node: n.Node) -> Values:
    return tuple(
        _view(run, end.behind, end.queue_type, node, is_sender=end.is_sender) for end in ends if end.behind
    )
